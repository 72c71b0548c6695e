package org.partisim.experiments.scenario;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.Invalid;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.NamedSections;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.autoscale.Target;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Pipelines;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.ScalingSpec;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;
import org.partisim.model.spec.TopicSpec;

/** One entry of {@code topics}. */
final class TopicSection {
  static final Key<Integer> COUNT =
      Key.of(
          "count",
          new Types.Count(1, Limits.PARTITIONS),
          1,
          "How many alike topics this entry stands for.");
  static final Key<Placement> REPLICAS =
      Key.optional(
          "replicas",
          new PlacementType(),
          "Each partition's brokers, from 1, preferred leader first. Without it the controller places them.");
  static final Key<List<Double>> WEIGHTS =
      Key.optional(
          "weights",
          new Types.ListOf<>(new Types.Decimal(0, Long.MAX_VALUE)),
          "Each partition's share of the traffic. Without it the partitioner decides.");
  static final Key<Integer> PARTITIONS =
      Key.optional("partitions", new Types.Count(1, Limits.PARTITIONS), "Partitions of each topic.")
          .derived(
              "1, or as many as replicas or weights lists",
              topic ->
                  topic.has(REPLICAS)
                      ? topic.get(REPLICAS).brokers.size()
                      : topic.stated(WEIGHTS).map(List::size).orElse(1),
              "replicas",
              "weights");
  static final Key<Integer> REPLICATION =
      Key.optional(
              "replication", new Types.Count(1, Limits.REPLICATION), "Replicas of each partition.")
          .derived(
              "3, or every broker if there are fewer, or as replicas lists",
              topic ->
                  topic.has(REPLICAS)
                      ? topic.get(REPLICAS).replication
                      : Math.min(3, ClusterSection.of(topic).get(ClusterSection.BROKERS)),
              "replicas",
              "brokers",
              "cluster");
  private static final Key<Double> SIZE =
      Key.optional(
              "size",
              new OrWord<>(new Amount(Quantity.BYTES, 0, 1e18), "auto", (double) TopicSpec.FULL),
              "What one copy of each topic holds when the run starts. `auto` is what retention holds at the mean offered rate; a new cluster has `0B`.")
          .derived(
              "auto, or 0B in a file of version 1",
              topic -> topic.root().stated(FormatVersion.KEY).orElse(0) == 1 ? "0B" : "auto",
              "version");
  private static final Key<ConfigType.Stated> CONFIG =
      ConfigType.key(KafkaSettings.Owner.TOPIC, "Topic settings, which override the brokers'.");
  private static final Key<Optional<ScalingSpec>> AUTOSCALE =
      ScalingType.key(Target.TOPIC, "A policy that adds partitions.");

  static final Section SECTION =
      new Section(COUNT, PARTITIONS, REPLICATION, REPLICAS, WEIGHTS, SIZE, CONFIG, AUTOSCALE);
  static final NamedSections ALL = new NamedSections("topic", SECTION, false);

  private TopicSection() {}

  /** The topic that a field names. */
  static Field namedBy(Field reference) {
    // A scenario without topics is one mistake, however many keys name one.
    if (reference.root().at(ScenarioSection.TOPICS).node().entries().isEmpty()) {
      throw new Invalid();
    }
    return ALL.find(reference.root().at(ScenarioSection.TOPICS), reference);
  }

  /** The brokers' settings as this topic sees them. */
  static Settings settings(Field topic) {
    return ClusterSection.brokerSettings(topic)
        .forTopic(ClusterSection.settings(topic, CONFIG, Client.JAVA).config());
  }

  static void check(Field topic) {
    Findings.attempt(() -> IgnoredSettings.check(topic, CONFIG));
    Findings.attempt(() -> checkReplicas(topic));
    Findings.attempt(() -> checkWeights(topic));
    Findings.attempt(() -> checkTiering(topic));
    Findings.attempt(() -> checkFlush(topic));
  }

  static boolean isCompacted(Field topic) {
    return settings(topic).text(Setting.CLEANUP_POLICY).contains("compact");
  }

  static boolean isTiered(Field topic) {
    return settings(topic).flag(Setting.REMOTE_STORAGE);
  }

  private static void checkFlush(Field topic) {
    Settings settings = settings(topic);
    if (settings.isStated(Setting.FLUSH_MS)
        && !settings.isStated(Setting.FLUSH_SCHEDULER_INTERVAL_MS)) {
      Field own = topic.at(CONFIG).at(requireNonNull(Setting.FLUSH_MS.topicKey()));
      (own.isAbsent()
              ? ClusterSection.of(topic).at(ClusterSection.CONFIG).at(Setting.FLUSH_MS.key())
              : own)
          .notice(
              "has no effect without the brokers' log.flush.scheduler.interval.ms, as in Kafka");
    }
  }

  private static void checkTiering(Field topic) {
    Settings settings = settings(topic);
    SettingRules rules = new SettingRules(topic.at(CONFIG), settings);
    if (!isTiered(topic)) {
      new SettingRules(topic.at(CONFIG), ClusterSection.settings(topic, CONFIG, Client.JAVA))
          .unused(
              "without remote.storage.enable",
              Setting.LOCAL_RETENTION_MS,
              Setting.LOCAL_RETENTION_BYTES);
      return;
    }
    Field blamed = rules.at(Setting.REMOTE_STORAGE);
    if (!settings.kafka().has(Feature.TIERED_STORAGE)) {
      FormatVersion.refuseUnlessStored(
          blamed,
          "tiered storage needs Kafka %s or later, and cluster.kafka is %s"
              .formatted(Feature.TIERED_STORAGE.since(), settings.kafka()));
    } else if (isCompacted(topic)) {
      FormatVersion.refuseUnlessStored(blamed, "Kafka cannot tier a compacted topic");
    }
    checkLocal(topic, Setting.LOCAL_RETENTION_MS, Setting.RETENTION_MS);
    checkLocal(topic, Setting.LOCAL_RETENTION_BYTES, Setting.RETENTION_BYTES);
  }

  private static void checkLocal(Field topic, Setting local, Setting whole) {
    long onDisk = settings(topic).number(local);
    long inAll = settings(topic).number(whole);
    if (inAll >= 0 && (onDisk == -1 || onDisk > inAll)) {
      FormatVersion.refuseUnlessStored(
          topic.at(CONFIG).at(requireNonNull(local.topicKey())),
          "must be at most %s (%d)".formatted(whole.topicKey(), inAll));
    }
  }

  /** Kafka refuses a record without a key for a compacted topic. */
  static void checkKeyed(Field scenario, List<ProducerSpec> writers) {
    for (ProducerSpec writer : writers) {
      if (!writer.keys().present()
          && isCompacted(scenario.at(ScenarioSection.TOPICS).at(writer.topic()))) {
        Field blamed =
            Pipelines.groupOf(writer.name())
                .map(group -> scenario.at(ScenarioSection.GROUPS).at(group).at(OutputSection.KEY))
                .orElse(scenario.at(ScenarioSection.PRODUCERS).at(writer.name()));
        FormatVersion.refuseUnlessStored(
            blamed.at("keys"),
            "topic %s is compacted, so its records need keys, such as {count: 1000000}"
                .formatted(Field.quote(writer.topic())));
      }
    }
  }

  private static void checkReplicas(Field topic) {
    int brokers = ClusterSection.of(topic).get(ClusterSection.BROKERS);
    int replication = topic.get(REPLICATION);
    if (replication > brokers) {
      throw topic
          .at(REPLICATION)
          .invalid(
              "%d replicas need as many brokers, and cluster.brokers is %d"
                  .formatted(replication, brokers));
    }
    if (topic.has(REPLICAS)) {
      Placement placement = topic.get(REPLICAS);
      checkOneEach(topic, REPLICAS, placement.brokers.size());
      if (placement.highestBroker > brokers) {
        topic
            .at(REPLICAS)
            .invalid(
                "names broker %d, and cluster.brokers is %d"
                    .formatted(placement.highestBroker, brokers));
      }
      if (placement.replication != replication) {
        topic.at(REPLICATION).expected(placement.replication + ", as replicas lists ");
      }
    }
  }

  private static void checkWeights(Field topic) {
    if (topic.has(WEIGHTS)) {
      checkOneEach(topic, WEIGHTS, topic.get(WEIGHTS).size());
      if (topic.get(WEIGHTS).stream().allMatch(weight -> weight == 0)) {
        topic.at(WEIGHTS).invalid("expected a weight above 0");
      }
    }
  }

  private static void checkOneEach(Field topic, Key<?> list, int length) {
    if (length != topic.get(PARTITIONS)) {
      topic
          .at(list)
          .invalid(
              "lists %d partitions, and the topic has %d".formatted(length, topic.get(PARTITIONS)));
    }
  }

  static TopicSpec spec(Field topic) {
    return new TopicSpec(
        topic.name(),
        topic.get(COUNT),
        topic.get(PARTITIONS),
        topic.get(REPLICATION),
        topic.stated(REPLICAS).map(Placement::brokers).orElse(List.of()),
        topic.stated(WEIGHTS).orElse(List.of()),
        topic.get(SIZE).longValue(),
        topic.get(CONFIG).config(),
        topic.get(AUTOSCALE).orElse(null));
  }

  /** Each partition's brokers from 0, the longest such list, and the highest broker from 1. */
  record Placement(List<List<Integer>> brokers, int replication, int highestBroker) {}

  private record PlacementType() implements Type<Placement> {
    private static final Type<Integer> BROKER = new Types.Count(1, Limits.BROKERS);

    @Override
    public String expected() {
      return "a list of brokers for each partition, such as [[1, 2], [2, 3]]";
    }

    @Override
    public Placement read(Field field) {
      if (!(field.node() instanceof Node.Sequence list) || list.items().isEmpty()) {
        throw field.expected(expected() + " (the number of replicas is called replication)");
      }
      List<List<Integer>> partitions = field.readItems(this::brokers);
      return new Placement(
          partitions,
          partitions.stream().mapToInt(List::size).max().orElseThrow(),
          partitions.stream().mapToInt(Collections::max).max().orElseThrow() + 1);
    }

    private List<Integer> brokers(Field partition) {
      if (!(partition.node() instanceof Node.Sequence)) {
        throw partition.expected(expected());
      }
      List<Integer> brokers = partition.readItems(broker -> BROKER.read(broker) - 1);
      if (brokers.isEmpty() || Set.copyOf(brokers).size() < brokers.size()) {
        throw partition.invalid("expected one or more different brokers");
      }
      if (brokers.size() > Limits.REPLICATION) {
        throw partition.invalid("expected at most " + Limits.REPLICATION + " brokers");
      }
      return brokers;
    }

    @Override
    public Map<String, Object> schema() {
      return Schemas.list(Schemas.list(BROKER.schema()));
    }
  }
}
