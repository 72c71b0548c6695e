package org.partisim.experiments.scenario;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.autoscale.Target;
import org.partisim.model.profile.Hardware;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.ScalingSpec;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/** The {@code cluster} map. */
final class ClusterSection {
  private static final int DEFAULT_CONTROLLERS = 3;

  static final Key<MetadataMode> METADATA =
      Key.of(
          "metadata",
          Types.Choice.of(List.of(MetadataMode.values()), Names::of),
          "kraft",
          "Where the cluster keeps its metadata.");
  static final Key<KafkaVersion> KAFKA =
      Key.optional(
              "kafka",
              new VersionType(),
              "The release of servers and clients: 1.0 to 3.9 with ZooKeeper, 2.8 to 4.4 with KRaft.")
          .derived(
              "the newest for the mode", cluster -> cluster.get(METADATA).newest(), "metadata");
  static final Key<Integer> BROKERS =
      Key.of("brokers", new Types.Count(1, Limits.BROKERS), 3, "Brokers at the start.");
  private static final Key<Integer> CONTROLLERS =
      Key.of(
          "controllers",
          new Types.Count(1, Limits.CONTROLLERS),
          DEFAULT_CONTROLLERS,
          "KRaft voters or ZooKeeper servers; when combined, at most one per broker.");
  static final Key<List<Integer>> BROKER_ZONES =
      Key.optional(
          "broker-zones",
          new Types.ListOf<>(new Types.Count(1, Limits.ZONES)),
          "The zone of each broker, from 1, if they aren't dealt in turn.");
  static final Key<Integer> ZONES =
      Key.optional(
              "zones",
              new Types.Count(1, Limits.ZONES),
              "Brokers and clients are dealt over the zones in turn.")
          .derived(
              "1, or the highest of broker-zones",
              ClusterSection::highestBrokerZone,
              "broker-zones");
  static final Key<Hardware> HARDWARE =
      HardwareType.key("hardware", ClusterSpec.DEFAULT_HARDWARE, "Each broker's machine.");
  private static final Key<Hardware> CONTROLLER_HARDWARE =
      HardwareType.key(
          "controller-hardware",
          ClusterSpec.DEFAULT_CONTROLLER_HARDWARE,
          "The machine of each dedicated controller or ZooKeeper server.");
  private static final Key<Boolean> SHARED =
      Key.of(
          "hosts",
          Types.Choice.between("separate", "shared"),
          "separate",
          "With `shared`, brokers, controllers and clients all run on one machine of `hardware`.");
  static final Key<Boolean> TLS =
      Key.of("tls", Types.FLAG, false, "Whether client and replication traffic is encrypted.");
  static final Key<ConfigType.Stated> CONFIG =
      ConfigType.key(KafkaSettings.Owner.CLUSTER, "Broker, controller and ZooKeeper settings.");
  static final Key<Optional<ScalingSpec>> AUTOSCALE =
      ScalingType.key(Target.CLUSTER, "A policy that adds and removes brokers.");

  static final Section SECTION =
      new Section(
          METADATA,
          KAFKA,
          BROKERS,
          CONTROLLERS,
          ZONES,
          BROKER_ZONES,
          HARDWARE,
          CONTROLLER_HARDWARE,
          SHARED,
          TLS,
          CONFIG,
          AUTOSCALE);

  private ClusterSection() {}

  /** The cluster of the scenario that a field belongs to. */
  static Field of(Field any) {
    return any.root().at(ScenarioSection.CLUSTER);
  }

  private static int highestBrokerZone(Field cluster) {
    return cluster.stated(BROKER_ZONES).orElse(List.of()).stream().reduce(1, Math::max);
  }

  /** The machine under a section's {@code key}, unless everything shares the brokers'. */
  static Hardware machine(Field section, Key<Hardware> key) {
    Field cluster = of(section);
    return cluster.get(SHARED) ? cluster.get(HARDWARE) : section.get(key);
  }

  /** A section's settings over the defaults of the scenario's Kafka. */
  static Settings settings(Field section, Key<ConfigType.Stated> key, Client client) {
    return new Settings(section.get(key).config(), of(section).get(KAFKA), client);
  }

  /** Refuses what {@code field} asks for, if the scenario's Kafka is older than {@code since}. */
  static void needs(Field field, String what, KafkaVersion since) {
    KafkaVersion kafka = of(field).get(KAFKA);
    if (!kafka.atLeast(since)) {
      field.invalid(
          "%s needs Kafka %s or later, and cluster.kafka is %s".formatted(what, since, kafka));
    }
  }

  static void check(Field cluster) {
    Findings.attempt(() -> checkVersion(cluster));
    Findings.attempt(() -> checkControllers(cluster));
    Findings.attempt(() -> checkZones(cluster));
    Findings.attempt(() -> checkSettings(cluster));
  }

  static Settings brokerSettings(Field any) {
    return settings(of(any), CONFIG, Client.JAVA);
  }

  private static void checkVersion(Field cluster) {
    MetadataMode mode = cluster.get(METADATA);
    KafkaVersion kafka = cluster.get(KAFKA);
    if (!mode.newest().atLeast(kafka)) {
      cluster
          .at(KAFKA)
          .invalid(
              "Kafka %s has no ZooKeeper mode; use metadata: kraft, or Kafka %s or older"
                  .formatted(kafka, mode.newest()));
    } else if (!kafka.atLeast(mode.oldest())) {
      cluster
          .at(KAFKA)
          .invalid(
              "Kafka %s has no KRaft mode; use metadata: zookeeper, or Kafka %s or later"
                  .formatted(kafka, mode.oldest()));
    }
  }

  /**
   * Combined controllers run on the brokers, so a very small cluster has fewer than the default.
   */
  static int controllers(Field cluster) {
    boolean combined = cluster.get(METADATA) == MetadataMode.KRAFT_COMBINED;
    return Math.min(cluster.get(CONTROLLERS), combined ? cluster.get(BROKERS) : Integer.MAX_VALUE);
  }

  private static void checkControllers(Field cluster) {
    if (cluster.get(CONTROLLERS) > Math.max(controllers(cluster), DEFAULT_CONTROLLERS)) {
      cluster
          .at(CONTROLLERS)
          .expected("no more than there are brokers, on which combined controllers run");
    }
  }

  private static void checkZones(Field cluster) {
    if (highestBrokerZone(cluster) > cluster.get(ZONES)) {
      cluster
          .at(BROKER_ZONES)
          .invalid(
              "names zone %d, but zones is %d"
                  .formatted(highestBrokerZone(cluster), cluster.get(ZONES)));
    }
  }

  private static void checkSettings(Field cluster) {
    IgnoredSettings.check(cluster, CONFIG);
    Settings settings = settings(cluster, CONFIG, Client.JAVA);
    Field config = cluster.at(CONFIG);
    if (settings.isStated(Setting.REPLICA_SELECTOR_CLASS)
        && !settings.text(Setting.REPLICA_SELECTOR_CLASS).isEmpty()) {
      needs(
          config.at(Setting.REPLICA_SELECTOR_CLASS.key()),
          "fetching from followers",
          Feature.FOLLOWER_FETCHING.since());
    }
    SettingRules rules = new SettingRules(config, settings);
    rules.atMost(Setting.REPLICA_FETCH_WAIT_MAX_MS, Setting.REPLICA_LAG_TIME_MAX_MS);
    rules.below(Setting.BROKER_HEARTBEAT_INTERVAL_MS, Setting.BROKER_SESSION_TIMEOUT_MS);
    rules.below(
        Setting.GROUP_CONSUMER_HEARTBEAT_INTERVAL_MS, Setting.GROUP_CONSUMER_SESSION_TIMEOUT_MS);
  }

  static ClusterSpec spec(Field cluster) {
    return new ClusterSpec(
        cluster.get(METADATA),
        cluster.get(KAFKA),
        cluster.get(BROKERS),
        controllers(cluster),
        cluster.get(ZONES),
        cluster.stated(BROKER_ZONES).orElse(List.of()).stream().map(zone -> zone - 1).toList(),
        cluster.get(HARDWARE),
        machine(cluster, CONTROLLER_HARDWARE),
        cluster.get(SHARED),
        cluster.get(TLS),
        cluster.get(CONFIG).config(),
        cluster.get(AUTOSCALE).orElse(null));
  }

  /** A release. A patch number is accepted and dropped. */
  record VersionType() implements Type<KafkaVersion> {
    private static final Pattern FORM =
        Pattern.compile("[vV]?(\\d)(?:\\.(\\d{1,2})(?:\\.(?:\\d+|x))?)?");

    /** The last minor release of Kafka 1, 2, 3 and 4. */
    private static final ImmutableList<Integer> LAST_MINOR =
        ImmutableList.of(1, 8, 9, MetadataMode.KRAFT.newest().minor());

    @Override
    public String expected() {
      return "a Kafka release (1.0 to 1.1, 2.0 to 2.8, 3.0 to 3.9, 4.0 to "
          + MetadataMode.KRAFT.newest()
          + ")";
    }

    @Override
    public KafkaVersion read(Field field) {
      Matcher parts = FORM.matcher(field.text(expected()));
      if (parts.matches()) {
        int major = Integer.parseInt(parts.group(1));
        int minor = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
        if (major >= 1 && major <= LAST_MINOR.size() && minor <= LAST_MINOR.get(major - 1)) {
          return new KafkaVersion(major, minor);
        }
      }
      throw field.expected(expected());
    }

    @Override
    public Map<String, Object> schema() {
      return Schemas.of("number", "string");
    }
  }
}
