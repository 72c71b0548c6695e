package org.partisim.experiments.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.experiments.cli.Invocation;
import org.partisim.experiments.scenario.ProfileFile;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.validation.ReferenceCase;
import org.partisim.model.Simulator;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Rate;

class CalibrateCommandTest {
  /** Even, keyed traffic varies little with the seed, so that one second measures it well. */
  private static final String SCENARIO =
      """
      duration: 2s
      warmup: 1s
      cluster: {brokers: 3}
      topics: {t: {partitions: 6, replication: 3}}
      producers:
        p: {topic: t, count: 2, rate: 200/s, record-size: 1KiB, arrivals: even, keys: random, config: {linger.ms: 0}}
      """;

  private static final Path INPUTS = Path.of("src/test/resources/org/partisim/experiments/inputs");

  @TempDir Path folder;

  @Test
  void recoversAKnownProfileFromSimulatedMeasurements() throws IOException {
    Path scenario = Files.writeString(folder.resolve("s.yaml"), SCENARIO);
    Path results = folder.resolve("results");
    Invocation measured =
        Invocation.of(
            "run",
            scenario,
            "--out",
            results,
            "--set",
            "seed=99",
            "--set",
            "cluster.hardware={cpu-speed: 0.5, network: 1.5Gbit/s, round-trip: 600us}",
            "--sweep",
            "producers.p.rate=200/s,1000/s",
            "--sweep",
            "producers.p.record-size=100B,2KiB,10KiB");
    assertThat(measured.status()).as(measured.err()).isZero();

    Invocation fitted =
        Invocation.of(
            "calibrate",
            "--scenario",
            scenario,
            results.resolve("summary.csv"),
            "--metric",
            "produce_latency_p50_ms,broker_cpu_cores,broker_network_utilisation",
            "--figure",
            "cpu-speed,network,round-trip,disk-read");

    assertThat(fitted.status()).as(fitted.err()).isZero();
    Hardware profile =
        ProfileFile.read(Files.writeString(folder.resolve("profile.yaml"), fitted.out()));
    assertThat(profile.get(Machine.CPU_SPEED)).isCloseTo(0.5, withinPercentage(10));
    assertThat(profile.get(Machine.NETWORK)).isCloseTo(1.5e9 / 8, withinPercentage(10));
    assertThat(profile.get(Machine.ROUND_TRIP)).isCloseTo(600e3, withinPercentage(10));
    assertThat(fitted.out())
        .containsPattern("disk-read: 312.5MB/s +# kept")
        .containsPattern("held out \\(3\\): \\d%");
    assertThat(fitted.err()).contains("don't determine disk-read");
  }

  @Test
  void aClientsOwnLimitLeavesTheBrokersAlone() {
    Invocation refused =
        Invocation.of(
            "calibrate",
            "--scenario",
            INPUTS.resolve("client-bound.yaml"),
            INPUTS.resolve("client-bound.txt"));
    assertThat(refused.status()).isOne();
    assertThat(refused.out()).isEmpty();
    assertThat(refused.err()).contains("the client was the limit", "No profile is written");
  }

  @Test
  void aBadFitWritesNoProfile() throws IOException {
    Path scenario = Files.writeString(folder.resolve("s.yaml"), SCENARIO);
    Path contradiction =
        Files.writeString(
            folder.resolve("m.csv"),
            "producers.p.rate,produce_latency_p50_ms\n200/s,1\n210/s,250\n");
    Invocation refused =
        Invocation.of("calibrate", "--scenario", scenario, contradiction, "--figure", "round-trip");
    assertThat(refused.status()).isOne();
    assertThat(refused.out()).isEmpty();
    assertThat(refused.err()).contains("the fit is bad", "m.csv:");
  }

  @Test
  void aBenchmarksSteadyRunGivesLatenciesAtItsRateAndAnUnsteadyOneTheLimit() throws IOException {
    Study study = Study.parse("s", SCENARIO, List.of("producers.p.rate=max"));
    List<Measurement> steady =
        Measurements.read(List.of(INPUTS.resolve("benchmark-result.json")), study, warning -> {});
    assertThat(steady)
        .map(
            each ->
                List.<Object>of(
                    each.metric(),
                    each.value(),
                    each.heldOut(),
                    each.runs().get(0).producers().get(0).rate()))
        .containsExactly(
            List.of(Metric.PRODUCE_LATENCY_P50_MS, 3.1, false, new Rate.Constant(20_000)),
            List.of(Metric.PRODUCE_LATENCY_P99_MS, 9.0, true, new Rate.Constant(20_000)));
    Path limit =
        Files.writeString(
            folder.resolve("r.json"),
            "{\"publishRate\": [550, 600, 650], \"messageSize\": 100, \"aggregatedPublishLatency50pct\": 70}");
    Measurement most = Measurements.read(List.of(limit), study, warning -> {}).get(0);
    assertThat(List.of(most.metric(), most.value()))
        .containsExactly(Metric.PRODUCED_RECORDS_PER_S, 600.0);
    assertThat(most.runs().get(0).producers().get(0).rate().isMax()).isTrue();
    assertThat(most.runs().get(0).producers().get(0).recordSize().mean()).isEqualTo(100);
  }

  @Test
  void refitsABundledFigure() {
    List<Measurement> cases =
        Measurements.reference(
            List.of("produce"), List.of("duration=400ms", "warmup=200ms", "replications=1"));
    assertThat(cases)
        .extracting(Measurement::heldOut)
        .isEqualTo(
            ReferenceCase.inGroups(List.of("produce")).stream()
                .map(each -> !each.mayBeFitted())
                .toList());
    List<Measurement> few =
        Measurement.holdSomeOut(
            cases.stream()
                .filter(each -> each.metric() == Metric.PRODUCED_RECORDS_PER_S)
                .limit(4)
                .toList());
    try (Predictor predictor = new Predictor(Simulator::run, 2)) {
      Calibration calibration =
          new Fit(few, Unknown.ofPresets(List.of("lab-2-core:cpu-speed")), predictor, line -> {})
              .run(1);
      assertThat(ProfileText.ofPresets(calibration))
          .containsPattern("# lab-2-core:\ncpu-speed: [\\d.]+ +# fitted")
          .contains("held out (1)");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      calibrate | Give one source
      calibrate m.csv | --scenario must say
      calibrate m.csv --command-config c.properties | needs --bootstrap-server
      calibrate --reference produce | at least one --figure
      calibrate --reference produce --figure cpu-sped | no such figure
      """)
  void misuseIsExplained(String line, String message) {
    Invocation refused = Invocation.of((Object[]) line.split(" "));
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains(message);
  }
}
