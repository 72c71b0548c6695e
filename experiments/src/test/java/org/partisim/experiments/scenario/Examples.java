package org.partisim.experiments.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.stream.IntStream;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;

/** A small scenario, and ways to read it changed. */
final class Examples {
  static final String SMALL =
      """
      cluster: {brokers: 3}
      topics:
        t: {partitions: 6}
      producers:
        p: {topic: t, rate: 100/s, record-size: 1000B}
      groups:
        g: {topics: [t], consumers: 2}
      """;

  private Examples() {}

  static Study study(String... sets) {
    return Study.parse("small", SMALL, List.of(sets));
  }

  static Scenario scenario(String... sets) {
    return study(sets).point(0).scenario();
  }

  static ProducerSpec producer(String... sets) {
    return scenario(sets).producers().get(0);
  }

  static String refusal(Runnable reading) {
    return assertThrows(BadInputException.class, reading::run).getMessage();
  }

  static List<Point> points(Study study) {
    return IntStream.range(0, study.pointCount()).mapToObj(study::point).toList();
  }

  /** Checks that the resolved file stands for the study, and resolves to itself. */
  static void assertRoundTrips(Study study) {
    Study again = Study.parse(study.name(), study.toYaml(), List.of());
    assertThat(points(again)).isEqualTo(points(study));
    assertThat(again.sweptPaths()).isEqualTo(study.sweptPaths());
    assertThat(again.goals()).isEqualTo(study.goals());
    assertThat(again.description()).isEqualTo(study.description());
    assertThat(again.toYaml()).isEqualTo(study.toYaml());
  }
}
