package org.partisim.core;

/**
 * Logarithms in plain arithmetic, good to about 15 digits. {@code Math.log} may differ between
 * processors, which would change a run's results, and {@code StrictMath.log} is a slow native call.
 */
final class Logarithms {
  private static final double LOG_TWO = 0.6931471805599453;
  private static final double HALF_LOG_TWO_PI = 0.9189385332046728;
  private static final long ROOT_HALF_BITS = Double.doubleToRawLongBits(Math.sqrt(0.5));
  private static final double[] LOG_FACTORIAL = new double[128];

  static {
    for (int n = 2; n < LOG_FACTORIAL.length; n++) {
      LOG_FACTORIAL[n] = LOG_FACTORIAL[n - 1] + log(n);
    }
  }

  private Logarithms() {}

  /** The natural logarithm of a positive, finite number. */
  static double log(double x) {
    long bits = Double.doubleToRawLongBits(x);
    long exponent = (bits - ROOT_HALF_BITS) >> 52;
    double nearOne = Double.longBitsToDouble(bits - (exponent << 52));
    return exponent * LOG_TWO + twiceAtanh((nearOne - 1) / (nearOne + 1));
  }

  /** log(1 + x), keeping its precision when x is tiny. */
  static double log1p(double x) {
    return Math.abs(x) < 0.25 ? twiceAtanh(x / (2 + x)) : log(1 + x);
  }

  /** log(n! / (mean^n e^-mean)), which stays precise where the two terms are huge and close. */
  static double poissonSurprise(long n, double mean) {
    if (n < LOG_FACTORIAL.length) {
      return LOG_FACTORIAL[(int) n] - n * log(mean) + mean;
    }
    double excess = n - mean;
    double stirling =
        HALF_LOG_TWO_PI + 0.5 * log((double) n) + (1 - 1 / (30.0 * n * n)) / (12.0 * n);
    return n * log1p(excess / mean) - excess + stirling;
  }

  /** The power series, for magnitudes up to 0.172. */
  private static double twiceAtanh(double x) {
    double x2 = x * x;
    double x4 = x2 * x2;
    double x8 = x4 * x4;
    double low = 2.0 / 3 + 2.0 / 5 * x2 + x4 * (2.0 / 7 + 2.0 / 9 * x2);
    double high = 2.0 / 11 + 2.0 / 13 * x2 + x4 * (2.0 / 15 + 2.0 / 17 * x2);
    return x * (2 + x2 * (low + x8 * high));
  }
}
