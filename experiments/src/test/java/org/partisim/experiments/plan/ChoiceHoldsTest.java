package org.partisim.experiments.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.partisim.experiments.cli.Invocation;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.spec.Scenario;

/**
 * What {@code plan} chooses still passes with new seeds, measured for ten times as long, and
 * whichever broker is lost. {@code -Dscenarios=200} tries more, and {@code -DfirstSeed=N} starts
 * elsewhere.
 */
class ChoiceHoldsTest {
  @TempDir Path temp;

  static LongStream seeds() {
    // Nothing fits the scenario of seed 1, so it would test nothing.
    long first = Long.getLong("firstSeed", 2);
    return LongStream.range(first, first + Long.getLong("scenarios", 3));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theChoicePassesHarderTests(long seed) throws IOException {
    Path file = Files.writeString(temp.resolve("random.yaml"), RandomScenario.toPlan(seed));
    Invocation plan = Invocation.of("plan", file, "--out", temp, "--threads=1");
    assumeThat(plan.status()).as("something fits: %s", plan.out()).isNotEqualTo(1);
    assertThat(plan.status()).as(plan.err()).isZero();
    Study choice = Study.load(temp.resolve("plan-choice.yaml").toString(), List.of(), List.of());
    Scenario chosen = choice.point(0).scenario();
    long measuredNanos = chosen.durationNanos() - chosen.warmupNanos();

    for (int broker = 1; broker <= chosen.cluster().brokers(); broker++) {
      Invocation again =
          Invocation.of(
              "run",
              temp.resolve("plan-choice.yaml"),
              "--out=" + temp.resolve("without-" + broker),
              "--set=replications=1",
              "--set=seed=" + (1_000_000 + 100 * seed + broker),
              "--set=duration=" + Loss.time(chosen.warmupNanos() + 10 * measuredNanos),
              "--set=events." + chosen.events().get(0).name() + ".target=broker-" + broker);

      assertThat(again.status())
          .as("seed %d without broker-%d: %s%s", seed, broker, again.out(), again.err())
          .isZero();
    }
  }
}
