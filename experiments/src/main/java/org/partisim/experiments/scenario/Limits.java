package org.partisim.experiments.scenario;

/** The most that a scenario may ask for. The YAML reader has its own, on depth and length. */
public final class Limits {
  public static final int FILE_BYTES = 32_000_000;
  public static final int PARTITIONS = 10_000_000;
  public static final int REPLICAS = 30_000_000;

  /** An ISR is a 32-bit mask, and a reassignment can double a partition's replicas. */
  public static final int REPLICATION = 16;

  public static final int BROKERS = 1_000;
  public static final int CONTROLLERS = 15;
  public static final int ZONES = 100;

  /** Producer and consumer processes together. */
  public static final int CLIENTS = 100_000;

  public static final int EVENTS = 10_000;
  public static final int SWEEP_POINTS = 1_000_000;

  /** Over all swept paths. */
  public static final int SWEEP_VALUES = 150_000;

  public static final int REPLICATIONS = 100_000;
  public static final int TABLE_ROWS = 500_000;
  public static final int DAYS = 365;

  private Limits() {}
}
