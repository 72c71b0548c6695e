package org.partisim.experiments.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.experiments.validation.ReferenceCase.Role;

class PassRuleTest {
  private static Prediction measured(String metric, double predicted) {
    return new Prediction(
        new ReferenceCase("g", "s", List.of(), metric, 100, 80, 120, "lab", Role.HELD_OUT),
        predicted,
        "");
  }

  private static Prediction known(double predicted) {
    return new Prediction(
        new ReferenceCase("g", "s", List.of(), "lost_records", Double.NaN, 0, 5, "", Role.KNOWN),
        predicted,
        "");
  }

  private static boolean passes(List<Prediction> predictions) {
    return GroupScore.of(predictions, GroupScore.Limits.DEFAULT).get(0).passes();
  }

  @ParameterizedTest
  @CsvSource({
    "100, 0, true",
    "125, 0.25, true",
    "80, 0.25, true",
    "40, 1.5, true",
    "25, 3, false",
    "250, 1.5, false",
    "0, Infinity, false",
    "NaN, Infinity, false"
  })
  void errorIsTheSameAboveAndBelow(double predicted, double error, boolean holds) {
    assertThat(measured("election_ms", predicted).error()).isEqualTo(error);
    assertThat(measured("election_ms", predicted).holds()).isEqualTo(holds);
  }

  @ParameterizedTest
  @CsvSource({
    "election_ms, 125, true",
    "election_ms, 130, false",
    "produce_latency_p50_ms, 150, true",
    "produce_latency_p50_ms, 155, false",
    "produce_latency_max_ms, 130, false"
  })
  void typicalLatencyGetsTwiceTheLimit(String metric, double predicted, boolean passes) {
    assertThat(passes(List.of(measured(metric, predicted)))).isEqualTo(passes);
  }

  @ParameterizedTest
  @CsvSource({"9, true", "8, false"})
  void oneMeasurementInTenMayBeMissed(int hits, boolean passes) {
    List<Prediction> predictions =
        new ArrayList<>(Collections.nCopies(hits, measured("election_ms", 100)));
    predictions.add(measured("election_ms", Double.NaN));
    assertThat(passes(predictions)).isEqualTo(passes);
  }

  @Test
  void noKnownAnswerMayBeMissed() {
    assertThat(passes(List.of(known(5)))).isTrue();
    assertThat(passes(List.of(known(5), known(6)))).isFalse();
  }
}
