package org.partisim.core;

/** Simulated time is a {@code long} of nanoseconds; these are its larger units. */
public final class Time {
  public static final long MICROSECOND = 1_000;
  public static final long MILLISECOND = 1_000_000;
  public static final long SECOND = 1_000_000_000;

  /** Later than any run ends, yet safe to add a delay to. */
  public static final long NEVER = Long.MAX_VALUE / 4;

  private Time() {}

  public static double toMillis(long nanos) {
    return nanos / 1e6;
  }

  public static double toSeconds(long nanos) {
    return nanos / 1e9;
  }
}
