package org.partisim.model.profile;

import java.util.HashMap;
import java.util.Map;

/**
 * How far one process's JVM has compiled its failover code. That code runs so rarely that it starts
 * out interpreted, and a failover's first partitions cost several times as much as its last.
 */
public final class Warmth {
  /** One piece of code: its compiled cost, and how much of its slowness is left, from 1 to 0. */
  private static final class Code {
    final double nanos;
    double coldness = 1;

    Code(double nanos) {
      this.nanos = nanos;
    }
  }

  private final Hardware hardware;
  private final Map<Figure, Code> runs = new HashMap<>();
  private final double scale;
  private final double leftAfterOneRun;
  private final double extraWhenCold;

  public Warmth(Hardware hardware) {
    this.hardware = hardware;
    scale = Math.max(1, hardware.get(ControlCost.WARM_UP_PARTITIONS));
    leftAfterOneRun = StrictMath.exp(-1 / scale);
    extraWhenCold = Math.max(0, hardware.get(ControlCost.COLD_SLOWDOWN) - 1);
  }

  /** The CPU time for {@code count} more runs of the code whose compiled cost is {@code cost}. */
  public long nanos(Figure cost, long count) {
    Code code = runs.computeIfAbsent(cost, figure -> new Code(hardware.cpuNanos(figure)));
    double before = code.coldness;
    code.coldness *= count == 1 ? leftAfterOneRun : StrictMath.exp(-count / scale);
    return (long) (code.nanos * (count + extraWhenCold * scale * (before - code.coldness)));
  }

  /** The process has ended. */
  public void reset() {
    runs.clear();
  }
}
