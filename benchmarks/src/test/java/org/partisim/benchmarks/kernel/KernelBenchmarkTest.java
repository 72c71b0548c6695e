package org.partisim.benchmarks.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

class KernelBenchmarkTest {
  /** Timing them side by side only means something if they do the same work. */
  @ParameterizedTest
  @EnumSource(Load.class)
  void everyEngineReachesTheSameTime(Load load) {
    long expected = timeReached("partisim", load);
    assertThat(expected).isPositive();
    assertThat(timeReached("priority-queue", load)).isEqualTo(expected);
    for (String list : KernelComparison.SSJ_LISTS) {
      assertThat(timeReached(list, load)).as(list).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @EnumSource(Load.class)
  void theKernelAllocatesNothingPerEvent(Load load) {
    Engine engine = Engine.named("partisim", load);
    engine.fill(1_000);
    engine.fire(200_000);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    engine.fire(500_000);
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(5_000);
  }

  @Test
  void runsUnderJmh() throws RunnerException {
    var options =
        new OptionsBuilder()
            .include(KernelBenchmark.class.getName())
            .param("load", "HOLD")
            .param("pending", "100")
            .param("engine", "partisim")
            .forks(0)
            .warmupIterations(0)
            .measurementIterations(1)
            .measurementTime(TimeValue.milliseconds(10))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    assertThat(new Runner(options.build()).runSingle().getPrimaryResult().getScore()).isPositive();
  }

  private static long timeReached(String name, Load load) {
    Engine engine = Engine.named(name, load);
    engine.fill(100);
    engine.fire(5_000);
    return engine.nowNanos();
  }
}
