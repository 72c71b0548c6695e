package org.partisim.model.profile;

import java.util.HashMap;
import java.util.Map;

/**
 * How far one process's JVM has compiled its failover code. That code runs so rarely that it starts
 * out interpreted, and a failover's first partitions cost several times as much as its last.
 */
public final class Warmth {
  private final Hardware hardware;
  private final Map<Figure, Long> runs = new HashMap<>();

  public Warmth(Hardware hardware) {
    this.hardware = hardware;
  }

  /** The CPU time for {@code count} more runs of the code whose compiled cost is {@code cost}. */
  public long nanos(Figure cost, long count) {
    long after = runs.merge(cost, count, Long::sum);
    double scale = Math.max(1, hardware.get(ControlCost.WARM_UP_PARTITIONS));
    double coldRuns =
        scale * (StrictMath.exp((count - after) / scale) - StrictMath.exp(-after / scale));
    double extra = Math.max(0, hardware.get(ControlCost.COLD_SLOWDOWN) - 1) * coldRuns;
    return (long) (hardware.cpuNanos(cost) * (count + extra));
  }

  /** The process has ended. */
  public void reset() {
    runs.clear();
  }
}
