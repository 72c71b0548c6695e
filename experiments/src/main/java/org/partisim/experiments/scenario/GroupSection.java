package org.partisim.experiments.scenario;

import java.util.List;
import java.util.Optional;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.NamedSections;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.autoscale.Target;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.ScalingSpec;
import org.partisim.model.spec.Setting;

/** One entry of {@code groups}. */
final class GroupSection {
  private static final Key<List<String>> TOPICS =
      Key.required(
          "topics", new Types.ListOf<>(new Types.Text("a topic's name")), "What it reads.");
  static final Key<GroupSpec.Type> TYPE =
      Key.of(
          "type",
          Types.Choice.of(List.of(GroupSpec.Type.values()), Names::of),
          "consumer",
          "In a `share` group several members may read one partition.");
  static final Key<Integer> CONSUMERS =
      Key.of("consumers", new Types.Count(0, Limits.CLIENTS), 1, "Members at the start.");
  private static final Key<DistributionType.Stated> PROCESSING =
      Key.of("processing", DistributionType.TIMES, "0s", "The application's time for each record.");
  private static final Key<GroupSpec.Commit> COMMIT =
      Key.of(
          "commit",
          Types.Choice.of(List.of(GroupSpec.Commit.values()), Names::of),
          "auto",
          "Offsets are committed on a timer, after each poll, or with `sync` after each poll and waiting for the answer.");
  private static final Key<Boolean> STATIC =
      Key.of("static", Types.FLAG, false, "Gives each member a `group.instance.id`.");
  private static final Key<Long> LAG_LIMIT =
      Key.of(
          "lag-limit",
          new Types.Whole(0, Long.MAX_VALUE),
          GroupSpec.DEFAULT_LAG_LIMIT,
          "The lag, in records, above which time counts towards `lag_above_limit_s`.");
  private static final Key<ConfigType.Stated> CONFIG =
      ConfigType.key(KafkaSettings.Owner.CONSUMER, "Consumer settings.");
  static final Key<Optional<ScalingSpec>> AUTOSCALE =
      ScalingType.key(Target.GROUP, "A policy that adds and removes consumers.");

  static final Section SECTION =
      new Section(
          TOPICS,
          TYPE,
          CONSUMERS,
          PROCESSING,
          COMMIT,
          QuotaSection.CONSUMER.key,
          OutputSection.KEY,
          STATIC,
          LAG_LIMIT,
          ProducerSection.CLIENT,
          ProducerSection.CLIENT_VERSION,
          ProducerSection.HARDWARE,
          ProducerSection.ROUND_TRIP,
          CONFIG,
          AUTOSCALE);
  static final NamedSections ALL = new NamedSections("group", SECTION, true);

  private GroupSection() {}

  static void check(Field group) {
    Findings.attempt(() -> checkTopics(group));
    Findings.attempt(() -> checkStatic(group));
    Findings.attempt(() -> checkSettings(group));
    Findings.attempt(() -> checkShare(group));
    OutputSection.check(group);
  }

  private static void checkTopics(Field group) {
    if (group.get(TOPICS).isEmpty()) {
      throw group.at(TOPICS).invalid("expected at least one topic");
    }
    group.at(TOPICS).items().forEach(topic -> Findings.attempt(() -> TopicSection.namedBy(topic)));
  }

  private static void checkStatic(Field group) {
    if (group.get(STATIC)) {
      ClusterSection.needs(
          group.at(STATIC), "static membership", Feature.STATIC_MEMBERSHIP.since());
    }
  }

  private static void checkShare(Field group) {
    if (group.get(TYPE) != GroupSpec.Type.SHARE) {
      return;
    }
    KafkaVersion since = Feature.SHARE_GROUPS.since();
    ClusterSection.needs(group.at(TYPE), "a share group", since);
    if (group.get(ProducerSection.CLIENT) != Client.JAVA
        || !group.stated(ProducerSection.CLIENT_VERSION).orElse(since).atLeast(since)) {
      group.at(TYPE).invalid("a share group needs the Java client of Kafka " + since + " or later");
    }
    if (group.get(STATIC)) {
      group.at(STATIC).invalid("a share group has no static members");
    }
    if (TransactionSection.nanos(group.at(OutputSection.KEY)) > 0) {
      group
          .at(OutputSection.KEY)
          .at(TransactionSection.KEY)
          .invalid("a share group cannot acknowledge records in a transaction");
    }
    int most = ClusterSection.brokerSettings(group).integer(Setting.GROUP_SHARE_MAX_SIZE);
    if (group.get(CONSUMERS) > most) {
      group.at(CONSUMERS).expected("at most the brokers' group.share.max.size (" + most + ")");
    }
  }

  private static void checkSettings(Field group) {
    IgnoredSettings.check(group, CONFIG);
    SettingRules rules =
        new SettingRules(group.at(CONFIG), ProducerSection.settings(group, group, CONFIG));
    if (rules.settings().client() == Client.JAVA) {
      rules.unused(
          "with the Java client",
          Setting.QUEUED_MIN_MESSAGES,
          Setting.QUEUED_MAX_KBYTES,
          Setting.FETCH_QUEUE_BACKOFF_MS,
          Setting.SOCKET_TIMEOUT_MS,
          Setting.METADATA_REFRESH_INTERVAL_MS);
    }
    if (group.get(TYPE) == GroupSpec.Type.SHARE) {
      // A notice and no error, so that one sweep can compare the types.
      rules.unused(
          "in a share group",
          Setting.GROUP_PROTOCOL,
          Setting.ASSIGNMENT_STRATEGY,
          Setting.GROUP_REMOTE_ASSIGNOR,
          Setting.HEARTBEAT_INTERVAL_MS,
          Setting.SESSION_TIMEOUT_MS,
          Setting.CLIENT_RACK,
          Setting.MAX_PARTITION_FETCH_BYTES);
      if (rules.settings().isStated(Setting.ISOLATION_LEVEL)
          && !rules.settings().isStated(Setting.SHARE_ISOLATION_LEVEL)) {
        rules.at(Setting.ISOLATION_LEVEL).invalid("a share group calls it share.isolation.level");
      }
      return;
    }
    rules.unused(
        "outside a share group",
        Setting.SHARE_ISOLATION_LEVEL,
        Setting.SHARE_LOCK_MS,
        Setting.SHARE_LOCKS,
        Setting.SHARE_DELIVERIES);
    if (rules.is(Setting.GROUP_PROTOCOL, "consumer")) {
      ClusterSection.needs(
          rules.at(Setting.GROUP_PROTOCOL),
          "the consumer protocol",
          Feature.CONSUMER_PROTOCOL.since());
      // A notice and no error, so that one sweep can compare the protocols.
      rules.unused(
          "with the consumer protocol; a real consumer refuses to start with it",
          Setting.ASSIGNMENT_STRATEGY,
          Setting.HEARTBEAT_INTERVAL_MS,
          Setting.SESSION_TIMEOUT_MS);
    } else {
      rules.unused(
          "with the classic protocol; a real consumer refuses to start with it",
          Setting.GROUP_REMOTE_ASSIGNOR);
      rules.below(Setting.HEARTBEAT_INTERVAL_MS, Setting.SESSION_TIMEOUT_MS);
      checkSession(rules);
      if (rules.settings().text(Setting.ASSIGNMENT_STRATEGY).contains("cooperative-sticky")) {
        ClusterSection.needs(
            rules.at(Setting.ASSIGNMENT_STRATEGY),
            "cooperative rebalancing",
            Feature.COOPERATIVE_REBALANCING.since());
      }
    }
    rules.unusedBefore(Feature.EXPONENTIAL_RETRY_BACKOFF, Setting.RETRY_BACKOFF_MAX_MS);
    if (rules.settings().isStated(Setting.CLIENT_RACK) && !rules.is(Setting.CLIENT_RACK, "")) {
      checkRack(rules);
    }
  }

  private static void checkSession(SettingRules rules) {
    Field session = rules.at(Setting.SESSION_TIMEOUT_MS);
    long least =
        ClusterSection.settings(ClusterSection.of(session), ClusterSection.CONFIG, Client.JAVA)
            .number(Setting.GROUP_MIN_SESSION_TIMEOUT_MS);
    if (rules.settings().number(Setting.SESSION_TIMEOUT_MS) < least) {
      FormatVersion.refuseUnlessStored(
          session,
          "is below the brokers' group.min.session.timeout.ms (%d), so no member could join"
              .formatted(least));
    }
  }

  private static void checkRack(SettingRules rules) {
    Field rack = rules.at(Setting.CLIENT_RACK);
    ClusterSection.needs(rack, "fetching from followers", Feature.FOLLOWER_FETCHING.since());
    Field cluster = ClusterSection.of(rack);
    String zone = rules.settings().text(Setting.CLIENT_RACK);
    int zones = cluster.get(ClusterSection.ZONES);
    if (!zone.equals("auto") && Integer.parseInt(zone.substring("zone-".length())) > zones) {
      rack.invalid("there is no " + zone + "; cluster.zones is " + zones);
    }
    if (ClusterSection.settings(cluster, ClusterSection.CONFIG, Client.JAVA)
        .text(Setting.REPLICA_SELECTOR_CLASS)
        .isEmpty()) {
      rack.notice("sends no fetch to a follower unless the cluster sets replica.selector.class");
    }
  }

  static GroupSpec spec(Field group) {
    return new GroupSpec(
        group.name(),
        group.get(TOPICS).stream().distinct().toList(),
        group.get(TYPE),
        group.get(CONSUMERS),
        group.get(PROCESSING).distribution(),
        group.get(COMMIT),
        QuotaSection.CONSUMER.of(group),
        OutputSection.spec(group),
        group.get(STATIC),
        group.get(ProducerSection.CLIENT),
        ProducerSection.clientVersion(group),
        ClusterSection.machine(group, ProducerSection.HARDWARE),
        ProducerSection.roundTripNanos(group),
        group.get(LAG_LIMIT),
        group.get(CONFIG).config(),
        group.get(AUTOSCALE).orElse(null));
  }
}
