package org.partisim.experiments.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.experiments.scenario.ProfileFile;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** The fit alone, on a formula whose answers are known. */
class FitTest {
  private static final Scenario START =
      Scenario.of(ClusterSpec.of(MetadataMode.KRAFT, 3), TopicSpec.of("t", 1, 3));
  private static final Hardware PRESET = START.cluster().hardware();
  private static final Hardware TRUTH =
      PRESET
          .with(Machine.CPU_SPEED, 0.4)
          .with(Machine.ROUND_TRIP, 900e3)
          .with(Machine.NETWORK, 100e6);
  private static final List<Integer> SIZES = List.of(10, 30, 100, 300, 1000, 3000, 10_000, 30_000);

  /** Small records are bound by the CPU and large ones by the network; there is 3% of noise. */
  private static RunResult formula(Scenario scenario) {
    Hardware machine = scenario.cluster().hardware();
    double bytes = scenario.producers().get(0).recordSize().mean();
    double speed = machine.get(Machine.CPU_SPEED);
    double noise =
        1 + 0.03 * new SplittableRandom(Objects.hash(machine.figures(), bytes)).nextDouble(-1, 1);
    Map<Metric, Double> metrics =
        Map.of(
            Metric.PRODUCED_RECORDS_PER_S,
                noise * Math.min(1e6 * speed, machine.get(Machine.NETWORK) / bytes),
            Metric.PRODUCE_LATENCY_P50_MS,
                noise * (machine.get(Machine.ROUND_TRIP) / 1e6 + 0.05 / speed),
            Metric.ELECTION_MS,
                (machine.get(Machine.ROUND_TRIP) + machine.get(Machine.CROSS_ZONE_ROUND_TRIP) / 6)
                    / 1e6);
    return RunResult.EMPTY.withMetrics(metrics);
  }

  private static List<Measurement> measured(Metric... metrics) {
    return Measurement.holdSomeOut(
        SIZES.stream()
            .map(size -> START.withProducers(ProducerSpec.of("p", "t", Rate.max(), size)))
            .flatMap(
                run ->
                    Stream.of(metrics)
                        .map(
                            metric ->
                                new Measurement(
                                    "",
                                    List.of(run),
                                    metric,
                                    formula(run.withCluster(run.cluster().withHardware(TRUTH)))
                                        .get(metric),
                                    false)))
            .toList());
  }

  private static Calibration fit(List<Measurement> measurements, String... figures) {
    try (Predictor predictor = new Predictor(FitTest::formula, 2)) {
      return new Fit(
              measurements, Unknown.ofCluster(List.of(figures), START), predictor, line -> {})
          .run(8);
    }
  }

  private static void assertRecovered(Calibration calibration, int percent) {
    assertThat(calibration.estimates())
        .filteredOn(Calibration.Estimate::isDetermined)
        .hasSize(3)
        .allSatisfy(
            estimate ->
                assertThat(estimate.value())
                    .isCloseTo(TRUTH.get(estimate.unknown().figure()), withinPercentage(percent)));
  }

  @Test
  void recoversFiguresAndKeepsThoseWithoutEffect(@TempDir Path folder) throws IOException {
    Calibration calibration =
        fit(
            measured(Metric.PRODUCED_RECORDS_PER_S, Metric.PRODUCE_LATENCY_P50_MS),
            "cpu-speed",
            "network",
            "round-trip",
            "fsync");
    assertRecovered(calibration, 10);
    assertThat(calibration.medianError(true, Calibration.Comparison::after)).isLessThan(0.06);
    assertThat(calibration.medianError(true, Calibration.Comparison::before)).isGreaterThan(1);
    assertThat(calibration.warnings()).singleElement().asString().contains("don't determine fsync");

    String text = ProfileText.ofBrokers(calibration, PRESET);
    assertThat(text).containsPattern("fsync: 1ms +# kept").containsPattern("network: .* # fitted");
    Hardware profile = ProfileFile.read(Files.writeString(folder.resolve("profile.yaml"), text));
    assertThat(profile.get(Machine.NETWORK)).isEqualTo(calibration.estimates().get(1).value());
  }

  @Test
  void aWildMeasurementDoesNotSteerIt() {
    List<Measurement> measurements =
        new ArrayList<>(measured(Metric.PRODUCED_RECORDS_PER_S, Metric.PRODUCE_LATENCY_P50_MS));
    Measurement first = measurements.get(1);
    measurements.set(
        1, new Measurement("", first.runs(), first.metric(), 100 * first.value(), false));
    // Plain least squares would double the round trip.
    assertRecovered(fit(measurements, "cpu-speed", "network", "round-trip"), 20);
  }

  @Test
  void heldOutMeasurementsPlayNoPart() {
    List<Measurement> measurements = measured(Metric.PRODUCED_RECORDS_PER_S);
    List<Measurement> spoilt =
        measurements.stream()
            .map(
                m ->
                    new Measurement(
                        "", m.runs(), m.metric(), m.heldOut() ? 1 : m.value(), m.heldOut()))
            .toList();
    assertThat(spoilt).isNotEqualTo(measurements);
    assertThat(fit(spoilt, "cpu-speed", "network").estimates())
        .isEqualTo(fit(measurements, "cpu-speed", "network").estimates());
  }

  @Test
  void warnsOfFiguresThatStandInForEachOther() {
    assertThat(fit(measured(Metric.ELECTION_MS), "round-trip", "cross-zone-round-trip").warnings())
        .anyMatch(
            warning -> warning.contains("determine round-trip: a change in cross-zone-round-trip"));
  }

  @Test
  void simulatesEachScenarioOnce() {
    AtomicInteger runs = new AtomicInteger();
    try (Predictor predictor =
        new Predictor(
            scenario -> {
              runs.incrementAndGet();
              return formula(scenario);
            },
            2)) {
      measured(Metric.PRODUCED_RECORDS_PER_S, Metric.ELECTION_MS)
          .forEach(
              m -> assertThat(predictor.predict(m.runs(), m.metric()).getAsDouble()).isPositive());
    }
    assertThat(runs).hasValue(SIZES.size());
  }

  @Test
  void aPresetsFigureChangesOnlyThatPresetWhereNotSetOnPurpose() {
    Unknown fsync = Unknown.ofPresets(List.of("m7g.2xlarge:fsync")).get(0);
    ClusterSpec changed = fsync.applyTo(START, 7).cluster();
    assertThat(changed).isEqualTo(START.cluster().withHardware(PRESET.with(Machine.FSYNC, 7)));
    assertThat(fsync.applyTo(START.withCluster(changed), 9).cluster()).isEqualTo(changed);
    assertThatThrownBy(() -> Unknown.ofPresets(List.of("network")))
        .hasMessageContaining("differs between presets");
  }
}
