package org.partisim.experiments.report;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Scenario;

/** What the simulator has been compared with on real clusters, and how far a study lies from it. */
final class MeasuredRange {
  static final int BROKERS = 9;
  static final int ZONES = 3;
  private static final int CONTROL_PARTITIONS = 3_000;
  static final int TRAFFIC_PARTITIONS = 10_000;
  private static final int MB_PER_S = 640;
  private static final int GROUP_MEMBERS = 5;
  private static final int GROUP_PARTITIONS = 24;
  static final ImmutableList<String> VERSIONS =
      ImmutableList.of("2.3", "2.6", "2.8", "3.2", "3.3", "3.6", "3.9", "4.4");
  static final ImmutableList<String> HARDWARE =
      ImmutableList.of(
          "lab-2-core", "i3en.2xlarge", "m5.large", "m5.2xlarge", "m7g.large", "m7g.2xlarge");
  private static final ImmutableList<String> MODES = ImmutableList.of("kraft", "zookeeper");
  static final ImmutableList<String> EVENTS =
      ImmutableList.of(
          "kill",
          "freeze",
          "shutdown",
          "slow",
          "remove-broker",
          "add-consumer",
          "stop-consumer",
          "kill-consumer");

  /**
   * One respect in which a study is compared with the measurements.
   *
   * @param excess what lies outside them, as it reads in a list; empty if nothing does
   */
  record Aspect(String name, String here, String measured, String verdict, String excess) {}

  private final List<Scenario> scenarios;
  private final List<Aspect> aspects = new ArrayList<>();

  private MeasuredRange(List<Scenario> scenarios) {
    this.scenarios = scenarios;
  }

  /**
   * The most partitions at which a metric was measured; empty for one that isn't a matter of
   * measurement.
   */
  static OptionalInt partitionLimit(Metric metric) {
    if (metric.kind() == Metric.Kind.COST) {
      return OptionalInt.empty();
    }
    return switch (metric) {
      case MONTHLY_COST_USD,
          OFFERED_RECORDS_PER_S,
          PARTITIONS_MOVED,
          KEYS_MOVED_FRACTION,
          LEADERS_MOVED,
          DISK_NEEDED_GB ->
          OptionalInt.empty();
      case BROKER_HEAP_MB, BROKER_OPEN_FILES, BROKER_MEMORY_MAPS, METADATA_RESPONSE_BYTES ->
          OptionalInt.of(CONTROL_PARTITIONS);
      case REBALANCE_MS, UNOWNED_PARTITION_S -> OptionalInt.of(GROUP_PARTITIONS);
      default ->
          OptionalInt.of(
              metric.kind() == Metric.Kind.EVENT ? CONTROL_PARTITIONS : TRAFFIC_PARTITIONS);
    };
  }

  static List<Aspect> compare(Results results) {
    MeasuredRange range = new MeasuredRange(results.scenarios());
    double partitions = range.most(Scenario::partitionCount);
    range.size("Brokers", range.most(scenario -> scenario.cluster().brokers()), BROKERS, "brokers");
    range.size(
        "Partitions, for failover and footprint", partitions, CONTROL_PARTITIONS, "partitions");
    Measure throughput = results.steadyIfEvents(Measure.of(Metric.PRODUCED_MB_PER_S));
    if (results.isEverPositive(throughput)) {
      range.size(
          "Partitions, for throughput and latency", partitions, TRAFFIC_PARTITIONS, "partitions");
      range.size("Throughput", Span.of(results.points(), throughput).high(), MB_PER_S, "MB/s");
    }
    if (results.isEverPositive(Measure.of(Metric.REBALANCE_MS))) {
      range.size("Partitions, for rebalances", partitions, GROUP_PARTITIONS, "partitions");
      range.size(
          "Group size",
          Span.of(results.points(), Measure.of(Metric.CONSUMERS_MAX)).high(),
          GROUP_MEMBERS,
          "consumers");
    }
    range.size("Zones", range.most(scenario -> scenario.cluster().zones()), ZONES, "zones");
    range.kinds(
        "Broker hardware",
        scenario -> Stream.of(hardwareName(scenario.cluster().hardware())),
        HARDWARE,
        "");
    range.kinds(
        "Kafka version",
        scenario -> Stream.of(scenario.cluster().kafka().toString()),
        VERSIONS,
        "Kafka ");
    range.kinds(
        "Metadata", scenario -> Stream.of(Names.of(scenario.cluster().metadata())), MODES, "");
    range.kinds(
        "Events",
        scenario -> scenario.events().stream().map(event -> Names.of(event.action())),
        EVENTS,
        "the event ");
    range.kinds("Other features", MeasuredRange::unmeasuredFeatures, List.of(), "");
    return range.aspects;
  }

  /** Names what lies outside the measurements, if anything does. */
  static Optional<String> sentence(Results results) {
    List<String> excess =
        compare(results).stream()
            .map(Aspect::excess)
            .filter(text -> !text.isEmpty())
            .distinct()
            .toList();
    return excess.isEmpty()
        ? Optional.empty()
        : Optional.of("Not yet checked against a real cluster: " + String.join("; ", excess) + ".");
  }

  /** A measured preset whose machine has been changed is no longer the one that was measured. */
  private static String hardwareName(Hardware hardware) {
    boolean changed =
        HARDWARE.contains(hardware.name())
            && Arrays.stream(Machine.values())
                .anyMatch(
                    figure ->
                        !figure.key().endsWith("price")
                            && figure != Machine.DISK_SIZE
                            && hardware.get(figure)
                                != Hardware.preset(hardware.name()).get(figure));
    return (changed ? "modified " : "") + hardware.name();
  }

  private static Stream<String> unmeasuredFeatures(Scenario scenario) {
    List<String> features = new ArrayList<>();
    if (scenario.cluster().tls()) {
      features.add("TLS");
    }
    if (scenario.groups().stream().anyMatch(group -> group.client() != Client.JAVA)) {
      features.add("librdkafka's consumer");
    }
    if (scenario.isAutoscaled()) {
      features.add("autoscaling");
    }
    return features.stream();
  }

  private double most(ToDoubleFunction<Scenario> size) {
    return scenarios.stream().mapToDouble(size).max().orElseThrow();
  }

  private void size(String name, double here, int measured, String unit) {
    if (Double.isNaN(here)) {
      return;
    }
    boolean beyond = here > measured;
    String suffix = unit.equals("MB/s") ? " " + unit : "";
    aspects.add(
        new Aspect(
            name,
            Numbers.whole(here) + suffix,
            "up to " + Numbers.whole(measured) + suffix,
            beyond ? Numbers.rough(here / measured) + " times the largest" : "within",
            beyond ? Numbers.whole(here) + " " + unit : ""));
  }

  private void kinds(
      String name, Function<Scenario, Stream<String>> kinds, List<String> measured, String prefix) {
    List<String> here = scenarios.stream().flatMap(kinds).distinct().toList();
    List<String> outside = here.stream().filter(kind -> !measured.contains(kind)).toList();
    if (!here.isEmpty()) {
      aspects.add(
          new Aspect(
              name,
              String.join(", ", here),
              measured.isEmpty() ? "none" : String.join(", ", measured),
              outside.isEmpty()
                  ? "within"
                  : outside.size() == here.size()
                      ? "not measured"
                      : Words.list(outside) + " not measured",
              outside.isEmpty()
                  ? ""
                  : (outside.size() > 1 ? prefix.replace("event", "events") : prefix)
                      + Words.list(outside)));
    }
  }
}
