package org.partisim.experiments.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.model.result.Metric;

class ChartImageTest {
  @TempDir Path folder;

  private BufferedImage draw(String yaml) throws IOException {
    Path file = folder.resolve("chart.png");
    ChartImage.write(Fixture.results(yaml, folder), file);
    return ImageIO.read(file.toFile());
  }

  private static long pixels(BufferedImage image, int colour) {
    int rgb = Color.decode(Panel.COLOURS.get(colour)).getRGB();
    return Arrays.stream(
            image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
        .filter(pixel -> pixel == rgb)
        .count();
  }

  @Test
  void curvesThatCoincideAreBothVisible() throws IOException {
    BufferedImage image = draw(Fixture.TRADEOFF + "charts: [broker_heap_mb]");
    assertThat(pixels(image, 0)).isGreaterThan(3_000);
    assertThat(pixels(image, 1)).isGreaterThan(3_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "sweep: {cluster.metadata: [kraft, zookeeper]}"})
  void drawsBarsWithoutANumericAxis(String sweep) throws IOException {
    assertThat(pixels(draw(Fixture.PLAIN + sweep), 0)).isGreaterThan(20_000);
  }

  @Test
  void extrapolationStartsWhereEachMeasurementEnds() throws IOException {
    String fiveTopics = Fixture.TRADEOFF.replace("{partitions: 12", "{count: 5, partitions: 12");
    Results results = Fixture.results(fiveTopics, folder);
    assertThat(Panel.of(results, Measure.of(Metric.ELECTION_MS)).extrapolatedFrom())
        .isCloseTo(600, within(0.01));
    assertThat(Panel.of(results, Measure.of(Metric.PRODUCED_MB_PER_S)).extrapolatedFrom())
        .isCloseTo(2_000, within(0.01));
    assertThat(Panel.of(results, Measure.of(Metric.MONTHLY_COST_USD)).extrapolatedFrom()).isNaN();
  }
}
