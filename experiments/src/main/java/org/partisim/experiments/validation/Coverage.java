package org.partisim.experiments.validation;

import com.google.common.base.Suppliers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.partisim.experiments.results.Json;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.Codec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.workload.Retention;

/**
 * The real clusters that have been measured: the largest in each respect, and the kinds. {@code
 * partisim validate --publish} works it out from the cases, so that a report need not read them.
 *
 * @param controlPartitions the most at which a failover or a broker's footprint was measured
 * @param trafficPartitions the most at which throughput or latency was
 * @param groupPartitions the most at which a rebalance was; {@code groupMembers} likewise
 */
public record Coverage(
    int brokers,
    int zones,
    int controlPartitions,
    int trafficPartitions,
    int groupPartitions,
    int groupMembers,
    int megabytesPerSecond,
    List<String> hardware,
    List<String> versions,
    List<String> metadata,
    List<String> events,
    List<String> features) {
  static final String FILE = "coverage.json";

  private static final Supplier<Coverage> BUNDLED =
      Suppliers.memoize(
          () -> Json.read(ReferenceCase.resource(FILE), Coverage.class).orElseThrow());

  public static Coverage bundled() {
    return BUNDLED.get();
  }

  /** Of the measured ones among some cases. */
  static Coverage of(List<ReferenceCase> cases) {
    Map<ReferenceCase, Scenario> measured =
        cases.stream()
            .filter(ReferenceCase::isMeasured)
            .distinct()
            .collect(Collectors.toMap(each -> each, each -> each.study().point(0).scenario()));
    List<Scenario> all = List.copyOf(measured.values());
    List<Scenario> rebalances = measuring(measured, FigureKind.REBALANCE);
    return new Coverage(
        most(all, each -> each.cluster().brokers()),
        most(all, each -> each.cluster().zones()),
        most(
            measuring(measured, FigureKind.ELECTION, FigureKind.FOOTPRINT),
            Scenario::partitionCount),
        most(
            measuring(measured, FigureKind.PEAK_THROUGHPUT, FigureKind.MEDIAN_LATENCY),
            Scenario::partitionCount),
        most(rebalances, Scenario::partitionCount),
        most(rebalances, each -> each.groups().stream().mapToLong(GroupSpec::consumers).sum()),
        measured.entrySet().stream()
            .filter(each -> FigureKind.of(each.getKey()) == FigureKind.PEAK_THROUGHPUT)
            .mapToInt(each -> megabytes(each.getKey().measured(), each.getValue()))
            .max()
            .orElse(0),
        kinds(all, each -> Stream.of(each.cluster().hardware().name())),
        kinds(all, each -> Stream.of(each.cluster().kafka().toString())),
        kinds(all, each -> Stream.of(Names.of(each.cluster().metadata()))),
        kinds(all, Coverage::eventsOf),
        kinds(all, Coverage::featuresOf));
  }

  private static List<Scenario> measuring(Map<ReferenceCase, Scenario> cases, FigureKind... kinds) {
    return cases.entrySet().stream()
        .filter(each -> Set.of(kinds).contains(FigureKind.of(each.getKey())))
        .map(Map.Entry::getValue)
        .toList();
  }

  private static int most(List<Scenario> scenarios, ToLongFunction<Scenario> size) {
    return Math.toIntExact(scenarios.stream().mapToLong(size).max().orElse(0));
  }

  private static int megabytes(double records, Scenario scenario) {
    return (int) Math.round(records * scenario.producers().get(0).recordSize().mean() / 1e6);
  }

  private static List<String> kinds(
      List<Scenario> scenarios, Function<Scenario, Stream<String>> kinds) {
    return scenarios.stream().flatMap(kinds).distinct().sorted().toList();
  }

  public static Stream<String> eventsOf(Scenario scenario) {
    return scenario.events().stream().map(event -> Names.of(event.action()));
  }

  /** What a scenario uses that has a model of its own, and so needs measurements of its own. */
  public static Stream<String> featuresOf(Scenario scenario) {
    List<ProducerSpec> writers = scenario.writers();
    List<GroupSpec> groups = scenario.groups();
    List<Retention> retentions =
        scenario.topics().stream().map(topic -> new Retention(scenario, topic)).toList();
    Map<String, Boolean> used = new LinkedHashMap<>();
    used.put("TLS", scenario.cluster().tls());
    used.put("compression", writers.stream().anyMatch(each -> Codec.of(each) != Codec.NONE));
    used.put(
        "librdkafka producers", writers.stream().anyMatch(each -> each.client() != Client.JAVA));
    used.put(
        "librdkafka consumers", groups.stream().anyMatch(each -> each.client() != Client.JAVA));
    used.put("quotas", FigureKind.hasQuota(scenario));
    used.put("transactions", writers.stream().anyMatch(each -> each.transactionNanos() > 0));
    used.put("share groups", groups.stream().anyMatch(GroupSpec::isShare));
    used.put("pipelines", groups.stream().anyMatch(each -> each.output() != null));
    used.put("compaction", retentions.stream().anyMatch(each -> each.compaction() != null));
    used.put("tiered storage", retentions.stream().anyMatch(Retention::isTiered));
    used.put("autoscaling", scenario.isAutoscaled());
    return used.entrySet().stream().filter(Map.Entry::getValue).map(Map.Entry::getKey);
  }
}
