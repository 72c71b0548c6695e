package org.partisim.core;

/**
 * A seeded sequence of random draws, the same on every platform. The bits come from SplitMix64
 * (Steele, Lea and Flood), whose one word of state makes streams free to derive and restart.
 */
public final class RandomStream {
  /** 2^64 divided by the golden ratio: the step that spreads successive values most evenly. */
  static final long GOLDEN_STEP = 0x9e3779b97f4a7c15L;

  private final long seed;
  private long state;

  public RandomStream(long seed) {
    this.seed = seed;
    this.state = mix(seed);
  }

  static RandomStream named(long seed, String name) {
    long derived = derive(seed, name.length());
    for (int i = 0; i < name.length(); i++) {
      derived = derive(derived, name.charAt(i));
    }
    return new RandomStream(derived);
  }

  /** A new stream that depends on this one's seed and the key, not on the draws made so far. */
  public RandomStream split(long key) {
    return new RandomStream(derive(seed, key));
  }

  /**
   * Makes the next draws those of {@code split(key)}, without allocating. The stream keeps its
   * seed, so restarting with a key gives the same draws whatever restarts came before.
   */
  public void restart(long key) {
    state = mix(derive(seed, key));
  }

  public long nextLong() {
    state += GOLDEN_STEP;
    return mix(state);
  }

  /** Uniform from 0 up to but excluding the bound, with a bias below bound / 2^64. */
  public long nextLong(long bound) {
    if (bound <= 0) {
      throw new IllegalArgumentException("bound must be positive: " + bound);
    }
    long bits = nextLong();
    return Math.multiplyHigh(bits, bound) + (bits >> 63 & bound);
  }

  /** Uniform from 0 up to but excluding the bound. */
  public int nextInt(int bound) {
    return (int) nextLong(bound);
  }

  /** Uniform from 0 up to but excluding 1. */
  public double nextDouble() {
    return fraction(nextLong());
  }

  public double between(double low, double high) {
    return low + (high - low) * nextDouble();
  }

  /** Exponential with mean 1. */
  public double exponential() {
    return Ziggurat.exponential(this);
  }

  /** Normal with mean 0 and standard deviation 1, by Marsaglia's polar method. */
  public double gaussian() {
    while (true) {
      double x = between(-1, 1);
      double y = between(-1, 1);
      double square = x * x + y * y;
      if (square < 1 && square > 0) {
        return x * Math.sqrt(-2 * Logarithms.log(square) / square);
      }
    }
  }

  /**
   * A lognormal value with this mean and standard deviation. Without deviation it draws nothing.
   */
  public double lognormal(double mean, double deviation) {
    if (deviation == 0 || mean == 0) {
      return mean;
    }
    double variance = StrictMath.log1p(deviation * deviation / (mean * mean));
    return mean * StrictMath.exp(Math.sqrt(variance) * gaussian() - variance / 2);
  }

  /** A Poisson count, in a time that does not grow with the mean. */
  public long poisson(double mean) {
    return Counts.poisson(this, mean);
  }

  /** Successes among the trials, in a time that does not grow with their number. */
  public long binomial(long trials, double probability) {
    return Counts.binomial(this, trials, probability);
  }

  public void shuffle(int[] values) {
    for (int last = values.length - 1; last > 0; last--) {
      int other = nextInt(last + 1);
      int value = values[other];
      values[other] = values[last];
      values[last] = value;
    }
  }

  /** The top 53 bits as a number from 0 up to but excluding 1. */
  static double fraction(long bits) {
    return (bits >>> 11) * 0x1p-53;
  }

  private static long derive(long seed, long key) {
    return mix(mix(seed ^ GOLDEN_STEP) + key * GOLDEN_STEP);
  }

  private static long mix(long value) {
    long mixed = (value ^ value >>> 30) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ mixed >>> 27) * 0x94d049bb133111ebL;
    return mixed ^ mixed >>> 31;
  }
}
