package org.partisim.experiments.report;

import static org.partisim.core.Time.SECOND;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.partisim.experiments.results.ResultFile;
import org.partisim.experiments.results.ResultWriter;
import org.partisim.experiments.results.RunRows;
import org.partisim.experiments.results.StoredResults;
import org.partisim.experiments.scenario.Point;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.result.Bottleneck;
import org.partisim.model.result.BrokerUse;
import org.partisim.model.result.EntryResult;
import org.partisim.model.result.EventResult;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.result.RunResult;
import org.partisim.model.result.ScalingAction;
import org.partisim.model.result.TimeStep;
import org.partisim.model.result.TimeStep.Series;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** Writes result folders from made-up runs whose shapes the tests know. */
public final class Fixture {
  static final String TRADEOFF =
      """
      description: Throughput, heap and failover as partitions grow
      replications: 3
      cluster: {brokers: 3}
      topics:
        t: {partitions: 12, replication: 3}
      producers:
        p: {topic: t, rate: 50MB/s, record-size: 1000B}
      events:
        fault: {at: 20s, do: kill, target: broker}
      sweep:
        topics.t.partitions: [1, 10, 100, 1000, 3000, 10000]
        cluster.metadata: [zookeeper, kraft]
        producers.p.keys: [none, random]
      """;

  public static final String PLAIN =
      """
      cluster: {brokers: 3, hardware: i3en.2xlarge}
      topics:
        t: {partitions: 12, replication: 3}
      producers:
        p: {topic: t, rate: 50MB/s, record-size: 1000B}
      """;

  private Fixture() {}

  public static Study write(String yaml, Path folder) throws IOException {
    return write(Study.parse("fixture", yaml, List.of()), folder, Fixture::run);
  }

  static Results results(String yaml, Path folder) throws IOException {
    return Results.read(new StoredResults(write(yaml, folder), folder));
  }

  /** Replications lie 1% apart. A simulator that throws gives a failed run. */
  public static Study write(Study study, Path folder, Function<Scenario, RunResult> simulator)
      throws IOException {
    try (ResultWriter writer = new ResultWriter(folder, study.sweptPaths())) {
      for (int index = 0; index < study.pointCount(); index++) {
        Point point = study.point(index);
        List<RunRows> runs = new ArrayList<>();
        for (int replication = 1; replication <= study.replications(); replication++) {
          Scenario scenario = point.scenario().withSeed(replication);
          try {
            runs.add(RunRows.of(scenario, study.sweptPaths(), simulator.apply(scenario)));
          } catch (IllegalStateException e) {
            runs.add(RunRows.failed(replication, e.getMessage()));
          }
        }
        writer.add(point.values(), runs);
      }
    }
    Files.writeString(folder.resolve(ResultFile.SCENARIO_FILE), study.toYaml());
    return study;
  }

  /**
   * One partition takes 20 MB/s and more take 50, except that keyed traffic collapses to 2 from
   * 1,000 partitions. ZooKeeper's election grows with partitions and KRaft's doesn't.
   */
  public static RunResult run(Scenario scenario) {
    double noise = 1 + (scenario.seed() - 2) / 100.0;
    double partitions = (double) scenario.partitionCount();
    boolean collapsed = partitions >= 1000 && scenario.producers().get(0).keys().present();
    boolean zookeeper = scenario.cluster().metadata() == MetadataMode.ZOOKEEPER;
    double megabytes = (collapsed ? 2 : partitions == 1 ? 20 : 50) * noise;
    Map<Metric, Double> steady =
        Map.of(
            Metric.PRODUCED_MB_PER_S,
            megabytes,
            Metric.PRODUCED_RECORDS_PER_S,
            megabytes * 1000,
            Metric.PRODUCE_LATENCY_P99_MS,
            (collapsed ? 30_000 : 60.0 / scenario.cluster().brokers()) * noise,
            Metric.BROKER_CPU_UTILISATION,
            collapsed ? 0.95 : 0.3);
    Map<Metric, Double> metrics = new EnumMap<>(steady);
    metrics.put(Metric.OVERLOADED, collapsed ? 1.0 : 0);
    metrics.put(Metric.BROKER_HEAP_MB, 150 + partitions / 50);
    metrics.put(Metric.MONTHLY_COST_USD, 300.0 * scenario.cluster().brokers());
    metrics.put(Metric.MACHINES_USD, 300.0 * scenario.cluster().brokers());
    metrics.put(Metric.BILLED_BROKERS, (double) scenario.cluster().brokers());
    metrics.put(Metric.LOST_RECORDS, 0.0);
    double detection = (zookeeper ? 16_000 : 8_000) * noise;
    double election = (zookeeper ? 100 + partitions / 2 : 70) * noise;
    Map<Metric, Double> outage =
        Map.of(
            Metric.DETECTION_MS,
            detection,
            Metric.ELECTION_MS,
            election,
            Metric.TAKEOVER_MS,
            400.0,
            Metric.CLIENT_RECOVERY_MS,
            130.0,
            Metric.UNAVAILABLE_MS,
            detection + election + 530);
    List<EventResult> events =
        scenario.events().stream()
            .map(
                event ->
                    new EventResult(
                        event.name(),
                        event.atNanos() / 1e9,
                        event.action(),
                        "broker-2",
                        outage,
                        Map.of()))
            .toList();
    if (!events.isEmpty()) {
      metrics.putAll(outage);
      metrics.put(Metric.PRODUCED_MB_PER_S, megabytes * 0.8);
    }
    List<TimeStep> timeline = new ArrayList<>();
    for (int second = 1; second <= scenario.durationNanos() / SECOND; second++) {
      boolean down = !events.isEmpty() && second > 20 && second < 20 + detection / 1000;
      timeline.add(
          new TimeStep(
              second,
              Map.of(
                  Series.OFFERED_RECORDS_PER_S,
                  50_000.0,
                  Series.PRODUCED_RECORDS_PER_S,
                  megabytes * (down ? 600 : 1000),
                  Series.PRODUCE_LATENCY_MAX_MS,
                  second == 31 ? 9000.0 : 20,
                  Series.PRODUCE_LATENCY_P99_MS,
                  down ? 8000.0 : 12,
                  Series.LAG_RECORDS,
                  down ? 1000.0 * second : 10,
                  Series.CONSUMERS,
                  second < 30 ? 2.0 : 4,
                  Series.PARTITIONS_PER_CONSUMER_MAX,
                  second < 30 ? 6.0 : 3),
              second > 30 ? List.of(6, 0, 6) : List.of(4, 4, 4)));
    }
    List<BrokerUse> brokers =
        IntStream.rangeClosed(1, scenario.cluster().brokers())
            .mapToObj(broker -> new BrokerUse("broker-" + broker, 0.3, 0.2, 0.1, 4, 12))
            .toList();
    List<ScalingAction> scaling =
        scenario.groups().stream()
            .map(
                group ->
                    new ScalingAction(30, "group " + group.name(), 2, 4, "lag of " + group.name()))
            .toList();
    return RunResult.EMPTY
        .with()
        .metrics(metrics)
        .steady(steady)
        .settled(steady)
        .bottleneck(
            new Bottleneck(
                ResourceId.ofServer(ResourceKind.BROKER_CPU, "broker-1"),
                0.95,
                collapsed ? Bottleneck.Saturation.FULL : Bottleneck.Saturation.NONE))
        .events(events)
        .timeline(timeline)
        .brokers(brokers)
        .topics(entries(Lists.transform(scenario.topics(), TopicSpec::name), steady))
        .groups(
            entries(
                Lists.transform(scenario.groups(), GroupSpec::name),
                Map.of(Metric.MAX_LAG_RECORDS, 29_000.0)))
        .scaling(scaling)
        .notices(
            collapsed
                ? List.of(
                    new Notice.BacklogGrows(Notice.Backlog.PRODUCER, "p", 0.04),
                    new Notice.HotPartition("t", 7, 0.2, (int) partitions))
                : List.of())
        .build();
  }

  private static List<EntryResult> entries(List<String> names, Map<Metric, Double> metrics) {
    return names.stream().map(name -> new EntryResult(name, metrics, metrics, metrics)).toList();
  }
}
