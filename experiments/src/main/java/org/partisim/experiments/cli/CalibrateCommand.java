package org.partisim.experiments.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.calibrate.Calibration;
import org.partisim.experiments.calibrate.Fit;
import org.partisim.experiments.calibrate.LiveLoad;
import org.partisim.experiments.calibrate.Measurement;
import org.partisim.experiments.calibrate.Measurements;
import org.partisim.experiments.calibrate.Predictor;
import org.partisim.experiments.calibrate.ProfileText;
import org.partisim.experiments.calibrate.Unknown;
import org.partisim.experiments.importer.ClusterAccess;
import org.partisim.experiments.importer.Importer;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.Simulator;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.Scenario;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "calibrate",
    description = "Fit a hardware profile to measurements, and print it.",
    footer = {
      "",
      "Examples:",
      "  partisim calibrate --scenario mine.yaml measured.csv > profile.yaml",
      "  partisim calibrate --bootstrap-server HOST:PORT --yes > profile.yaml"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CalibrateCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      description =
          "Saved output of kafka-producer-perf-test, a result of the OpenMessaging Benchmark, or a CSV whose columns are scenario paths and measured results, as in summary.csv.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--scenario",
      paramLabel = "SCENARIO",
      description = "What was measured. The fit starts from its hardware.")
  private @Nullable String scenario;

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description = "Change every scenario, such as duration=20s.")
  private List<String> sets = new ArrayList<>();

  @Option(
      names = "--figure",
      paramLabel = "KEY",
      split = ",",
      description =
          "A figure to fit. Default: cpu-speed, network, disk-write, round-trip, fsync and clients:cpu-speed.")
  private List<String> figures = new ArrayList<>();

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      split = ",",
      description = "Use only the measurements of this result.")
  private List<String> metrics = new ArrayList<>();

  @Mixin private ClusterOptions cluster;

  @Option(
      names = "--yes",
      description = "Agree to the load on the live cluster, which is otherwise only described.")
  private boolean consent;

  @Option(
      names = "--max-rate",
      paramLabel = "RATE",
      description = "The most that the load sends. Default: 50MB/s.")
  private String maxRate = "50MB/s";

  @Option(
      names = "--each",
      paramLabel = "TIME",
      description = "How long each of its six parts lasts. Default: 9s.")
  private String each = "9s";

  @Option(
      names = "--reference",
      paramLabel = "GROUP",
      arity = "1..*",
      split = ",",
      description =
          "Refit bundled figures, each KEY or PRESET:KEY, to these groups of reference cases.")
  private List<String> groups = new ArrayList<>();

  @Option(
      names = "--iterations",
      paramLabel = "N",
      description = "The most rounds of fitting. Default: 8.")
  private int iterations = 8;

  @Mixin private ThreadsOption threads;

  @Override
  public Integer call() {
    Optional<ClusterAccess> live = cluster.access();
    if (Stream.of(!files.isEmpty(), live.isPresent(), !groups.isEmpty())
            .filter(given -> given)
            .count()
        != 1) {
      throw new BadInputException(
          "Give one source of measurements: files, --bootstrap-server or --reference. See 'partisim calibrate --help'.");
    }
    if (iterations < 1) {
      throw new BadInputException("--iterations: expected 1 or more, found " + iterations);
    }
    try (Predictor predictor = new Predictor(Simulator::run, threads.count())) {
      Optional<String> profile =
          groups.isEmpty() ? ownProfile(live, predictor) : Optional.of(bundledFigures(predictor));
      profile.ifPresent(spec.commandLine().getOut()::print);
      return profile.isPresent() ? Main.DONE : Main.NOT_MET;
    }
  }

  private String bundledFigures(Predictor predictor) {
    if (figures.isEmpty() || scenario != null) {
      throw new BadInputException(
          "--reference needs at least one --figure, and takes no --scenario");
    }
    List<Unknown> unknowns = Unknown.ofPresets(figures);
    List<Measurement> cases = Measurements.only(metrics, Measurements.reference(groups, sets));
    if (cases.stream().allMatch(Measurement::heldOut)) {
      throw new BadInputException(
          "every case of these groups is held out, so there is nothing to fit to");
    }
    return ProfileText.ofPresets(fit(cases, unknowns, predictor));
  }

  /** Empty if the measurements give no profile that can be trusted. */
  private Optional<String> ownProfile(Optional<ClusterAccess> live, Predictor predictor) {
    Study study =
        scenario != null
            ? Study.load(scenario, sets, List.of())
            : live.map(access -> Importer.servers(access).with(sets, List.of()))
                .orElseThrow(
                    () ->
                        new BadInputException(
                            "--scenario must say what was measured; 'partisim import' makes one from your files"));
    Scenario start = study.point(0).scenario();
    List<Measurement> measurements;
    if (live.isPresent()) {
      // A slip in the options shouldn't cost a load on the cluster.
      Unknown.ofCluster(figures, start);
      measurements = Measurement.holdSomeOut(load(live.get(), start));
    } else {
      measurements = Measurements.read(files, study, this::warn);
    }
    measurements = Measurements.only(metrics, measurements);
    Scenario first = measurements.get(0).runs().get(0);
    if (measurements.stream()
        .anyMatch(
            measurement ->
                !measurement
                    .runs()
                    .get(0)
                    .cluster()
                    .hardware()
                    .equals(first.cluster().hardware()))) {
      throw new BadInputException(
          "the measurements differ in cluster.hardware; a profile describes one kind of machine");
    }
    List<Unknown> unknowns = Unknown.ofCluster(figures, first);
    if (measurements.stream().allMatch(Measurement::heldOut)) {
      say(
          "No profile is written, because no measurement can be fitted to. Measure with a --throughput that the client keeps up, or with a load that the brokers can't.");
      return Optional.empty();
    }
    Calibration calibration = fit(measurements, unknowns, predictor);
    Optional<String> flaw = calibration.flaw();
    if (flaw.isPresent()) {
      say(
          "No profile is written, because the fit is bad: "
              + flaw.get()
              + ". Check that the scenario says what was measured.");
      return Optional.empty();
    }
    return Optional.of(ProfileText.ofBrokers(calibration, first.cluster().hardware()));
  }

  private List<Measurement> load(ClusterAccess access, Scenario start) {
    Duration length = ClusterOptions.time("--each", each, "1s", "5min");
    LiveLoad load =
        new LiveLoad(
            access,
            start,
            length,
            ClusterOptions.amount("--max-rate", maxRate, Quantity.BYTE_RATE, "100KB/s", "10GB/s"));
    say(load.plan());
    if (start.cluster().sharedHost()) {
      say(
          "The brokers are taken to share this machine. If they don't, add --set cluster.hosts=separate and their cluster.hardware.");
    }
    if (!consent) {
      throw new BadInputException("Nothing was created or sent. To go ahead, add --yes.");
    }
    return load.run(this::say, this::warn);
  }

  private Calibration fit(
      List<Measurement> measurements, List<Unknown> unknowns, Predictor predictor) {
    Calibration calibration = new Fit(measurements, unknowns, predictor, this::say).run(iterations);
    calibration.printTable(spec.commandLine().getErr());
    calibration.summary().forEach(this::say);
    calibration.warnings().forEach(this::warn);
    return calibration;
  }

  private void warn(String warning) {
    say("Warning: " + warning + ".");
  }

  private void say(String line) {
    spec.commandLine().getErr().println(line);
  }
}
