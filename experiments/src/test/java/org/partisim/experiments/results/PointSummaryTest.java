package org.partisim.experiments.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;

class PointSummaryTest {
  private static final Column OUTAGE = new Column(Metric.UNAVAILABLE_MS, false);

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
      summary.add(RunRows.fromBytes(RunRows.of(List.of(), 1, SCENARIO, result).toBytes()));
    }
    return summary;
  }

  @Test
  void theIntervalUsesStudentsT() {
    // The standard deviation is the root of 2.5, and tables give t = 2.776 for 4 degrees of
    // freedom.
    PointSummary summary = of(1, 2, 3, 4, 5);
    assertThat(summary.mean(OUTAGE)).isEqualTo(3);
    assertThat(summary.halfWidth(OUTAGE)).isCloseTo(2.776 * Math.sqrt(2.5 / 5), within(0.001));
  }

  @Test
  void oneReplicationHasNoInterval() {
    assertThat(of(7).halfWidth(OUTAGE)).isNaN();
  }

  @Test
  void anUnfinishedReplicationIsNotAveragedAway() {
    PointSummary summary = of(100, Double.NaN, 300);
    assertThat(summary.mean(OUTAGE)).isNaN();
    assertThat(summary.notices())
        .contains(
            "unavailable_ms has no mean: 1 of 3 replications lack it, and the others average 200");
  }

  @Test
  void aNoticeThatDiffersOnlyInItsFiguresIsKeptOnce() {
    assertThat(of(1, 2, 3).notices()).singleElement().asString().endsWith("full after 0.0 h.");
  }
}
