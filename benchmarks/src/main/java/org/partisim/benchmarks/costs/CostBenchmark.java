package org.partisim.benchmarks.costs;

import com.google.common.io.Closer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/**
 * Runs a rig's rounds under JMH. All sizes take turns in one JVM, so that the compiler sees a mix,
 * as it does in a broker, and one warm-up serves them all.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls open first.
public class CostBenchmark {
  static final String MISFIT = "misfit";
  static final String ALLOCATION = "allocation";
  static final String BYTES_SUFFIX = ".bytes";

  /** JMH gives a profiler no way to reach the benchmark's state. */
  private static final Samples SAMPLES = new Samples();

  @Param public Subject subject;

  /** The partitions of the largest fetch session, producer or consumer. */
  @Param("2000")
  public int partitions;

  private final Closer closer = Closer.create();
  private Rig rig;

  @Setup
  public void open() throws Exception {
    rig = subject.factory.open(partitions, closer);
  }

  @Benchmark
  public void round() throws Exception {
    rig.round(SAMPLES);
  }

  @TearDown
  public void close() throws IOException {
    closer.close();
  }

  /** Fits the costs after each iteration, and hands them to JMH as secondary results. */
  public static final class Fitter implements InternalProfiler {
    @Override
    public String getDescription() {
      return "Costs fitted to the steps of each iteration";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
      SAMPLES.clear();
    }

    @Override
    public List<ScalarResult> afterIteration(
        BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
      Samples.Fit fit = SAMPLES.fit();
      List<ScalarResult> results = new ArrayList<>();
      fit.nanos().forEach((cost, nanos) -> results.add(mean(cost.key(), nanos, "ns")));
      fit.bytes()
          .forEach((cost, bytes) -> results.add(mean(cost.key() + BYTES_SUFFIX, bytes, "B")));
      results.add(mean(MISFIT, fit.misfit(), ""));
      results.add(mean(ALLOCATION, SAMPLES.bytesPerCpuSecond(), "B/s"));
      return results;
    }

    private static ScalarResult mean(String label, double value, String unit) {
      return new ScalarResult(label, value, unit, AggregationPolicy.AVG);
    }
  }
}
