package org.partisim.benchmarks.costs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.io.Closer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class CostBenchmarkTest {
  /** A rig throws if Kafka doesn't do what a step claims, and a fit if the sizes can't fix it. */
  @Test
  @Timeout(300)
  void theRigsDetermineEveryCostOnce() throws Exception {
    List<Cost> determined = new ArrayList<>();
    for (Subject subject : Subject.values()) {
      try (Closer closer = Closer.create()) {
        Samples samples = new Samples();
        subject.factory.open(24, closer).round(samples);
        determined.addAll(samples.fit().nanos().keySet());
      }
    }
    assertThat(determined).containsExactlyInAnyOrder(Cost.values());
  }

  @Test
  void theFitSplitsAFixedCostFromOneThatGrows() {
    Samples samples = new Samples();
    for (long partitions : new long[] {1, 30, 1000}) {
      samples.add(
          Cost.FETCH_REQUEST.times(1).and(Cost.FETCH_SCAN_PARTITION, (double) partitions),
          new Usage(9000 + 700 * partitions, 2000 + 500 * partitions));
    }
    Samples.Fit fit = samples.fit();
    assertThat(fit.nanos().get(Cost.FETCH_REQUEST)).isCloseTo(9000, within(1e-6));
    assertThat(fit.nanos().get(Cost.FETCH_SCAN_PARTITION)).isCloseTo(700, within(1e-6));
    assertThat(fit.bytes().get(Cost.FETCH_SCAN_PARTITION)).isCloseTo(500, within(1e-6));
    assertThat(fit.misfit()).isCloseTo(0, within(1e-9));
  }
}
