package org.partisim.experiments.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.partisim.experiments.scenario.Column;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;

class PointSummaryTest {
  private static final Column OUTAGE = Column.of(Metric.UNAVAILABLE_MS);

  private static final Scenario SCENARIO = Scenario.of(ClusterSpec.of(MetadataMode.KRAFT, 3));

  private static PointSummary of(double... outages) {
    PointSummary summary = new PointSummary(List.of());
    for (double outage : outages) {
      Map<Metric, Double> metrics =
          Double.isNaN(outage) ? Map.of() : Map.of(Metric.UNAVAILABLE_MS, outage);
      RunResult result =
          RunResult.EMPTY
              .withMetrics(metrics)
              .withNotices(
                  List.of(
                      new Notice.DiskFills(
                          1e9, 2e9, outages.length * summary.replications(), false)));
      summary.add(RunRows.fromBytes(RunRows.of(SCENARIO, List.of(), result).toBytes()));
    }
    return summary;
  }

  @Test
  void theIntervalUsesStudentsT() {
    // The standard deviation is the root of 2.5, and tables give t = 2.776 for 4 degrees of
    // freedom.
    PointSummary summary = of(1, 2, 3, 4, 5);
    assertThat(summary.mean(OUTAGE)).isEqualTo(3);
    assertThat(summary.estimate(OUTAGE).halfWidth())
        .isCloseTo(2.776 * Math.sqrt(2.5 / 5), within(0.001));
  }

  @Test
  void oneReplicationHasNoInterval() {
    assertThat(of(7).estimate(OUTAGE).halfWidth()).isNaN();
  }

  @Test
  void anUnfinishedReplicationIsNotAveragedAway() {
    PointSummary summary = of(100, Double.NaN, 300);
    assertThat(summary.mean(OUTAGE)).isNaN();
    assertThat(summary.gaps())
        .contains(
            "No mean is given for the write outage (200 ms in the 2 of 3 runs that have it).");
  }

  @Test
  void aNoticeThatDiffersOnlyInItsFiguresIsKeptOnce() {
    assertThat(of(1, 2, 3).remarks())
        .map(Remark::notice)
        .containsExactly(new Notice.DiskFills(1e9, 2e9, 0, false));
  }
}
