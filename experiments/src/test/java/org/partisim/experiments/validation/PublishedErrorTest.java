package org.partisim.experiments.validation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.validation.ReferenceCase.Role;
import org.partisim.model.result.Metric;

class PublishedErrorTest {
  private static final Path ROOT = Path.of("..");
  private static final String PEAK = "produced_records_per_s";

  /** Predictions for a figure that was measured as 100. */
  private static List<Prediction> predicted(String metric, Role role, double... values) {
    ReferenceCase measured =
        new ReferenceCase("g", "wire", List.of(), metric, 100, 100, 100, "", role);
    return Arrays.stream(values).mapToObj(value -> new Prediction(measured, value, "")).toList();
  }

  @Test
  void aHighPeakAndALowLatencyAreOptimistic() {
    double[] values = {25, 80, 150};
    assertThat(ErrorSummary.of(predicted(PEAK, Role.HELD_OUT, values)))
        .isEqualTo(new ErrorSummary(3, 0.5, -0.25, 1, -3, 1));
    assertThat(ErrorSummary.of(predicted("produce_latency_p99_ms", Role.HELD_OUT, values)))
        .isEqualTo(new ErrorSummary(3, 0.5, -0.25, 2, -3, 1));
  }

  @Test
  void aCaseThatAnEarlierFitSawIsNotCalledHeldOut() {
    List<Prediction> cases = new ArrayList<>(predicted(PEAK, Role.HELD_OUT, 150));
    cases.addAll(predicted(PEAK, Role.AWAITS_REFIT, 25));
    assertThat(ErrorTables.byKind(cases, true))
        .contains(
            "| Peak throughput | 1 held out | 50% | 50% high | 1 | 50% high | 0 |",
            "|  | 1 fitted | 4 times | 4 times low | 0 | 4 times low | 1 |");
  }

  @Test
  void luckyHeldOutCasesDoNotLowerTheErrorToExpect() {
    List<Prediction> cases = new ArrayList<>(predicted(PEAK, Role.FITTING, 150, 150));
    cases.addAll(predicted(PEAK, Role.HELD_OUT, 101));
    assertThat(ExpectedError.from(cases).get(0).typical().median()).isEqualTo(0.5);
  }

  @Test
  void theErrorToExpectIsTheHeldOutOneWithTheWorstOfAll() {
    List<Prediction> cases = new ArrayList<>(predicted(PEAK, Role.FITTING, 100, 100, 100, 25));
    cases.addAll(predicted(PEAK, Role.HELD_OUT, 150));
    assertThat(ExpectedError.parse(ExpectedError.format(ExpectedError.from(cases))))
        .containsExactly(
            new ExpectedError(
                FigureKind.PEAK_THROUGHPUT, true, new ErrorSummary(1, 0.5, 0.5, 1, 0.5, 0), -3));
  }

  @Test
  void aRunWithoutAFigureIsAMiss() {
    List<ExpectedError> errors = ExpectedError.from(predicted(PEAK, Role.HELD_OUT, Double.NaN));
    ExpectedError read = ExpectedError.parse(ExpectedError.format(errors)).get(0);
    assertThat(read.typical().missed()).isEqualTo(1);
    assertThat(read.worst()).isInfinite();
  }

  @Test
  void onlyMeasuredMetricsHaveAnErrorToExpect() {
    assertThat(ExpectedError.of(Metric.PRODUCE_LATENCY_MAX_MS).map(ExpectedError::kind))
        .contains(FigureKind.LONGEST_WRITE);
    assertThat(ExpectedError.of(Metric.MONTHLY_COST_USD)).isEmpty();
  }

  /** This runs no case. It catches a table that was edited, or cases that changed without a run. */
  @Test
  void theDocsAndTheReportsStateTheRecordedPredictions() throws IOException {
    List<Prediction> recorded;
    try (CSVParser rows = Csv.read(ROOT.resolve(Publication.PREDICTIONS))) {
      recorded =
          Streams.zip(
                  ReferenceCase.all().stream(),
                  rows.stream(),
                  (each, row) ->
                      new Prediction(each, Csv.parse(row.get("predicted")), row.get("failure")))
              .toList();
    }
    String remedy = "run: partisim validate --publish .";
    assertThat(recorded).as(remedy).hasSameSizeAs(ReferenceCase.all());
    assertThat(
            recorded.stream()
                .filter(each -> !each.holds())
                .map(each -> Misses.key(each.reference())))
        .as("misses.csv gives a reason for each case that is missed, and for no other")
        .hasSameElementsAs(Misses.reasons().keySet());
    Map<Path, String> texts = new Publication(ROOT).texts(recorded);
    if (Boolean.getBoolean("regenerate")) {
      for (Map.Entry<Path, String> file : texts.entrySet()) {
        Files.writeString(file.getKey(), file.getValue());
      }
    }
    assertThat(texts)
        .allSatisfy((file, text) -> assertThat(file).as(remedy).content(UTF_8).isEqualTo(text));
  }

  @Test
  void onlyMeasurementsWidenTheRangeThatIsCalledChecked() {
    Coverage coverage = Coverage.of(ReferenceCase.inGroups(List.of("wire", "scale", "groups")));
    assertThat(coverage.brokers()).isEqualTo(9);
    assertThat(coverage.zones()).isEqualTo(3);
    assertThat(coverage.trafficPartitions()).isEqualTo(360);
    assertThat(coverage.controlPartitions()).isZero();
    assertThat(coverage.features()).isEmpty();
  }

  @Test
  void publishingRefusesAnotherFolder(@TempDir Path folder) {
    assertThatThrownBy(() -> new Publication(folder))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("source tree");
  }
}
