package org.partisim.experiments.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GridTest {
  @TempDir Path folder;

  private Grid grid(String sweep) throws IOException {
    return Fixture.results(Fixture.PLAIN + "sweep:\n" + sweep.indent(2), folder).grid();
  }

  @Test
  void placesQuantitiesByTheirSize() throws IOException {
    Dimension axis = grid("producers.p.record-size: [0.5MiB, 512B, 16KiB]").axis();
    assertThat(axis.title()).isEqualTo("record-size (KiB)");
    assertThat(IntStream.range(0, 3).mapToDouble(axis::position)).containsExactly(0.5, 16.0, 512.0);
    assertThat(axis.isLogarithmic()).isTrue();
  }

  @Test
  void versionsAndMixedValuesAreNotNumbers() throws IOException {
    assertThat(grid("cluster.kafka: [3.3, 3.9, 4.4]").axis().isNumeric()).isFalse();
    assertThat(grid("producers.p.config.acks: [0, 1, all]").axis().isNumeric()).isFalse();
  }

  @Test
  void spellsOutAMap() throws IOException {
    Dimension axis = grid("producers.p.config: [{acks: 1}, {acks: all, linger.ms: 5}]").axis();
    assertThat(axis.phrase(1)).isEqualTo("acks=all, linger.ms=5");
  }

  @Test
  void valuesThatVaryTogetherMayRepeat() throws IOException {
    Dimension axis =
        grid("together: {producers.p.keys: [none, random, random], producers.p.config.linger.ms: [5, 5, 50]}")
            .axis();
    assertThat(IntStream.range(0, axis.size()).mapToObj(axis::phrase))
        .containsExactly(
            "no keys and linger.ms=5",
            "random keys and linger.ms=5",
            "random keys and linger.ms=50");
  }

  @Test
  void aUsersOwnLabelsStandAlone() throws IOException {
    Dimension axis =
        grid("producers.p.keys: [{label: even, value: {count: 9}}, {label: hot keys, value: {count: 9, zipf: 2}}]")
            .axis();
    assertThat(axis.label(0)).isEqualTo("even");
    assertThat(axis.phrase(0)).isEqualTo("\"even\"");
  }

  @Test
  void keepsTheLegendSmallEnoughToRead() throws IOException {
    Grid grid =
        grid(
            """
        cluster.brokers: [3, 4, 5]
        producers.p.config.linger.ms: [0, 1, 2, 3, 4]
        topics.t.partitions: [1, 2, 3]
        """);
    assertThat(grid.axis().title()).isEqualTo("linger.ms");
    assertThat(grid.axis().isLogarithmic()).isFalse();
    assertThat(grid.legend()).extracting(Dimension::name).containsExactly("brokers");
    assertThat(grid.fixed()).extracting(Dimension::name).containsExactly("partitions");
  }

  @Test
  void valuesThatVaryTogetherAreOneDimension() throws IOException {
    Grid grid = grid("together: {cluster.brokers: [3, 6, 9], topics.t.partitions: [12, 24, 36]}");
    assertThat(grid.dimensions()).hasSize(1);
    assertThat(grid.axis().phrase(1)).isEqualTo("6 brokers and 24 partitions");
  }
}
