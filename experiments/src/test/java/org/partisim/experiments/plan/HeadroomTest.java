package org.partisim.experiments.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.partisim.experiments.cli.Invocation;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.capacity.Capacity;
import org.partisim.model.capacity.Situation;
import org.partisim.model.spec.Scenario;

/**
 * Headroom comes from arithmetic, and {@code plan --find rate} from runs, so each checks the other.
 * {@code -Dscenarios=100} tries more.
 */
class HeadroomTest {
  private static final double BYTES_PER_SECOND = 1e6;

  @TempDir Path temp;

  private static double capacity(long seed, double bytesPerSecond) {
    Scenario scenario =
        Study.parse("random", RandomScenario.of(seed, bytesPerSecond), List.of())
            .point(0)
            .scenario();
    return bytesPerSecond / Capacity.of(Situation.initial(scenario)).tightest().load();
  }

  /** Seeds whose limit is low, and so quick to simulate, unless more are asked for. */
  static LongStream seeds() {
    long count = Long.getLong("scenarios", 0);
    return count > 0
        ? LongStream.range(0, count)
        : LongStream.range(0, 1000)
            .filter(seed -> capacity(seed, BYTES_PER_SECOND) < 30e6)
            .limit(4);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void itPromisesAboutWhatRunsCarry(long seed) throws IOException {
    Path file =
        Files.writeString(
            temp.resolve("random.yaml"),
            RandomScenario.of(seed, capacity(seed, BYTES_PER_SECOND) / 3));
    Invocation.of("run", file, "--out", temp);
    Invocation.of("plan", file, "--find=rate", "--lose=none", "--out", temp);

    double promised = 1 / (1 - first("summary.csv", "headroom"));

    assertThat(promised / first("plan-rate.csv", "rate_factor")).isBetween(0.4, 1.4);
  }

  @Test
  void theCapacityThatItRestsOnIsTheSameAtAnyLoad() {
    for (long seed = 0; seed < 30; seed++) {
      assertThat(capacity(seed, 1e9))
          .as("seed %d", seed)
          .isCloseTo(capacity(seed, 1e4), withinPercentage(0.1));
    }
  }

  private double first(String file, String column) throws IOException {
    try (CSVParser rows = Csv.read(temp.resolve(file))) {
      return Csv.parse(rows.iterator().next().get(column));
    }
  }
}
