package org.partisim.experiments.report;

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
import org.partisim.experiments.validation.Coverage;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Scenario;

/** How far a study lies from the real clusters that the simulator has been compared with. */
final class MeasuredRange {
  private static final Coverage MEASURED = Coverage.bundled();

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
          OptionalInt.of(MEASURED.controlPartitions());
      case REBALANCE_MS, UNOWNED_PARTITION_S -> OptionalInt.of(MEASURED.groupPartitions());
      default ->
          OptionalInt.of(
              metric.kind() == Metric.Kind.EVENT
                  ? MEASURED.controlPartitions()
                  : MEASURED.trafficPartitions());
    };
  }

  static List<Aspect> compare(Results results) {
    MeasuredRange range = new MeasuredRange(results.scenarios());
    double partitions = range.most(Scenario::partitionCount);
    range.size(
        "Brokers",
        range.most(scenario -> scenario.cluster().brokers()),
        MEASURED.brokers(),
        "%s brokers");
    if (results.headlines().stream()
        .anyMatch(
            measure ->
                partitionLimit(measure.metric()).orElse(0) == MEASURED.controlPartitions())) {
      range.size(
          "Partitions, for failover and footprint",
          partitions,
          MEASURED.controlPartitions(),
          "failover and heap at %s partitions");
    }
    Measure throughput = results.steadyIfEvents(Measure.of(Metric.PRODUCED_MB_PER_S));
    if (results.isEverPositive(throughput)) {
      range.size(
          "Partitions, for throughput and latency",
          partitions,
          MEASURED.trafficPartitions(),
          "traffic on %s partitions");
      range.size(
          "Throughput",
          Span.of(results.points(), throughput).high(),
          MEASURED.megabytesPerSecond(),
          "%s MB/s");
    }
    if (results.isEverPositive(Measure.of(Metric.REBALANCE_MS))) {
      range.size(
          "Partitions, for rebalances",
          partitions,
          MEASURED.groupPartitions(),
          "a rebalance of %s partitions");
      range.size(
          "Group size",
          Span.of(results.points(), Measure.of(Metric.CONSUMERS_MAX)).high(),
          MEASURED.groupMembers(),
          "a rebalance of %s consumers");
    }
    range.size(
        "Zones", range.most(scenario -> scenario.cluster().zones()), MEASURED.zones(), "%s zones");
    range.kinds(
        "Broker hardware",
        scenario -> Stream.of(hardwareName(scenario.cluster().hardware())),
        MEASURED.hardware(),
        "%s machines");
    range.kinds(
        "Kafka version",
        scenario -> Stream.of(scenario.cluster().kafka().toString()),
        MEASURED.versions(),
        "Kafka %s");
    range.kinds(
        "Metadata",
        scenario -> Stream.of(Names.of(scenario.cluster().metadata())),
        MEASURED.metadata(),
        "%s metadata");
    range.kinds("Events", Coverage::eventsOf, MEASURED.events(), "%s events");
    range.kinds("Other features", Coverage::featuresOf, MEASURED.features(), "%s");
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
        : Optional.of(
            "This goes beyond the real clusters that the model was checked on: "
                + String.join("; ", excess)
                + ".");
  }

  /** A measured preset whose machine has been changed is no longer the one that was measured. */
  private static String hardwareName(Hardware hardware) {
    boolean changed =
        MEASURED.hardware().contains(hardware.name())
            && Arrays.stream(Machine.values())
                .anyMatch(
                    figure ->
                        !figure.key().endsWith("price")
                            && figure != Machine.DISK_SIZE
                            && hardware.get(figure)
                                != Hardware.preset(hardware.name()).get(figure));
    return (changed ? "modified " : "") + hardware.name();
  }

  private double most(ToDoubleFunction<Scenario> size) {
    return scenarios.stream().mapToDouble(size).max().orElseThrow();
  }

  /** In {@code words}, %s stands for the size. */
  private void size(String name, double here, int measured, String words) {
    if (Double.isNaN(here)) {
      return;
    }
    boolean beyond = here > measured;
    String suffix = words.endsWith("MB/s") ? " MB/s" : "";
    aspects.add(
        new Aspect(
            name,
            Numbers.whole(here) + suffix,
            "up to " + Numbers.whole(measured) + suffix,
            beyond ? Numbers.rough(here / measured) + " times the largest" : "within",
            beyond ? words.replace("%s", Numbers.whole(here)) : ""));
  }

  private void kinds(
      String name, Function<Scenario, Stream<String>> kinds, List<String> measured, String words) {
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
              outside.isEmpty() ? "" : words.replace("%s", Words.list(outside))));
    }
  }
}
