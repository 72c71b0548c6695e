package org.partisim.core;

/**
 * Poisson and binomial draws. Small means count exponential waiting times. Larger ones use
 * Hörmann's transformed rejection with squeeze (PTRS and BTRS, 1993), whose constants these are.
 */
final class Counts {
  /** The smallest mean for which transformed rejection is exact. */
  private static final double LARGE_MEAN = 10;

  /** Up to this many trials, tossing a coin for each is the quickest way. */
  private static final int FEW_TRIALS = 16;

  private Counts() {}

  static long poisson(RandomStream random, double mean) {
    if (mean < LARGE_MEAN) {
      long count = 0;
      for (double left = mean - random.exponential(); left > 0; left -= random.exponential()) {
        count++;
      }
      return count;
    }
    if (!Double.isFinite(mean)) {
      throw new IllegalArgumentException("mean must be finite: " + mean);
    }
    double b = 0.931 + 2.53 * Math.sqrt(mean);
    double a = -0.059 + 0.02483 * b;
    double squeeze = 0.9277 - 3.6224 / (b - 2);
    while (true) {
      double u = random.nextDouble() - 0.5;
      double v = random.nextDouble();
      double margin = 0.5 - Math.abs(u);
      long count = (long) Math.floor((2 * a / margin + b) * u + mean + 0.43);
      if (margin >= 0.07 && v <= squeeze) {
        return count;
      }
      double hat = (1.1239 + 1.1328 / (b - 3.4)) / (a / (margin * margin) + b);
      if (count >= 0 && Logarithms.log(v * hat) <= -Logarithms.poissonSurprise(count, mean)) {
        return count;
      }
    }
  }

  static long binomial(RandomStream random, long trials, double probability) {
    if (probability > 0.5) {
      return trials - binomial(random, trials, 1 - probability);
    }
    if (!(probability > 0)) {
      return 0;
    }
    long count = 0;
    if (trials <= FEW_TRIALS) {
      long threshold = (long) (probability * 0x1p63);
      for (int trial = 0; trial < (int) trials; trial++) {
        count += ((random.nextLong() >>> 1) - threshold) >>> 63;
      }
      return count;
    }
    if (trials * probability >= LARGE_MEAN) {
      return largeBinomial(random, trials, probability);
    }
    // A trial succeeds if its exponential lifetime is short enough; visit the shortest first.
    double left = -Logarithms.log1p(-probability);
    for (; count < trials; count++) {
      left -= random.exponential() / (trials - count);
      if (left <= 0) {
        break;
      }
    }
    return count;
  }

  private static long largeBinomial(RandomStream random, long trials, double probability) {
    double mean = trials * probability;
    double deviation = Math.sqrt(mean * (1 - probability));
    double b = 1.15 + 2.53 * deviation;
    double a = -0.0873 + 0.0248 * b + 0.01 * probability;
    double squeeze = 0.92 - 4.2 / b;
    while (true) {
      double u = random.nextDouble() - 0.5;
      double v = random.nextDouble();
      double margin = 0.5 - Math.abs(u);
      long count = (long) Math.floor((2 * a / margin + b) * u + mean + 0.5);
      if (margin >= 0.07 && v <= squeeze) {
        return count;
      }
      if (count >= 0 && count <= trials) {
        double hat = (2.83 + 5.1 / b) * deviation / (a / (margin * margin) + b);
        long mode = (long) (mean + probability);
        if (Logarithms.log(v * hat)
            <= surprise(mode, trials, mean) - surprise(count, trials, mean)) {
          return count;
        }
      }
    }
  }

  /** Up to a constant, a binomial is two Poisson counts that happen to add up to the trials. */
  private static double surprise(long successes, long trials, double mean) {
    return Logarithms.poissonSurprise(successes, mean)
        + Logarithms.poissonSurprise(trials - successes, trials - mean);
  }
}
