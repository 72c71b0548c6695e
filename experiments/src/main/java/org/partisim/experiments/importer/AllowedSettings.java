package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.KafkaSettings;
import org.partisim.experiments.scenario.KafkaSettings.Alias;
import org.partisim.experiments.scenario.KafkaSettings.Owner;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Setting;

/**
 * The only way for a user's Kafka settings into a scenario. A setting passes if the model acts on
 * it and its value is a number, a flag or one of a few known words. Of the others only the names
 * are noted, and only if they are Kafka's own and say nothing about security.
 */
final class AllowedSettings {
  private static final Pattern SECURITY =
      Pattern.compile("(?i)ssl|sasl|security|token|principal|authoriz|provider");

  /**
   * Settings that are read into something other than a {@code config} entry, or are mere addresses.
   */
  private static final ImmutableSet<String> READ_ELSEWHERE =
      ImmutableSet.of(
          "bootstrap.servers",
          "group.id",
          "group.instance.id",
          "enable.auto.commit",
          "transactional.id",
          "process.roles",
          "node.id",
          "broker.id",
          "broker.rack",
          "zookeeper.connect",
          "controller.quorum.voters",
          "controller.quorum.bootstrap.servers",
          "num.partitions",
          "default.replication.factor",
          "inter.broker.protocol.version");

  private static final Pattern LIBRDKAFKA =
      Pattern.compile(
          "(queue|queued|message|topic|socket\\.(?!connection)[a-z]+|api\\.version|broker|delivery\\.report|statistics)\\..*"
              + "|batch\\.num\\.messages|partitioner|sticky\\.partitioning\\.linger\\.ms|request\\.required\\.acks"
              + "|compression\\.(codec|level)|max\\.in\\.flight|metadata\\.broker\\.list|receive\\.message\\.max\\.bytes"
              + "|fetch\\.(wait\\.max\\.ms|message\\.max\\.bytes|(queue|error)\\.backoff\\.ms)|debug|log_level"
              + "|enable\\.(partition\\.eof|auto\\.offset\\.store|gapless\\.guarantee|ssl\\..*)"
              + "|sasl\\.(mechanisms|username|password)|ssl\\.(ca|certificate|key)\\.(location|pem)");

  private AllowedSettings() {}

  static boolean isAboutSecurity(String name) {
    return KafkaSettings.isSecret(name) || SECURITY.matcher(name).find();
  }

  static void noteSecurity(Notes notes) {
    notes.leftOut("All settings for authentication and encryption");
  }

  static boolean usesTls(Map<String, String> client) {
    return isTls(client.getOrDefault("security.protocol", ""));
  }

  private static boolean isTls(String protocol) {
    return protocol.toUpperCase(Locale.ROOT).endsWith("SSL");
  }

  static void readProducer(Map<String, String> entries, FoundProducer producer, Notes notes) {
    copy(entries, Owner.PRODUCER, producer.config, notes);
    producer.librdkafka |= isLibrdkafka(entries);
    producer.transactional |= !entries.getOrDefault("transactional.id", "").isEmpty();
    producer.clientId = entries.getOrDefault("client.id", producer.clientId);
  }

  /** Whether a client's settings have a name that only librdkafka knows, and no Java class. */
  static boolean isLibrdkafka(Map<String, String> client) {
    return client.keySet().stream()
            .filter(
                name ->
                    KafkaSettings.isKnown(Owner.PRODUCER, name)
                        || KafkaSettings.isKnown(Owner.CONSUMER, name))
            .anyMatch(LIBRDKAFKA.asMatchPredicate())
        && client.keySet().stream()
            .noneMatch(name -> name.matches("(key|value)\\.(de)?serializer"));
  }

  static void readConsumer(Map<String, String> entries, FoundGroup group, Notes notes) {
    copy(entries, Owner.CONSUMER, group.config, notes);
    group.commitsItself |= "false".equalsIgnoreCase(entries.get("enable.auto.commit"));
    group.librdkafka |= isLibrdkafka(entries);
    group.share |= entries.containsKey("share.acknowledgement.mode");
    Optional.ofNullable(entries.get("client.id")).ifPresent(group.clientIds::add);
    group.staticMembers |= !entries.getOrDefault("group.instance.id", "").isEmpty();
  }

  static void readTopic(Map<String, String> entries, FoundTopic topic, Notes notes) {
    copy(entries, Owner.TOPIC, topic.config, notes);
    topic.compacted |= entries.getOrDefault("cleanup.policy", "").contains("compact");
  }

  static void readBroker(Map<String, String> entries, Inventory found) {
    FoundCluster cluster = found.cluster;
    copy(entries, Owner.CLUSTER, cluster.config, found.notes);
    count(entries, "num.partitions").ifPresent(count -> found.anyTopic.partitions = count);
    count(entries, "default.replication.factor")
        .ifPresent(count -> found.anyTopic.replication = count);
    if (cluster.kafka == null) {
      cluster.readVersion(entries.getOrDefault("inter.broker.protocol.version", ""));
    }
    long listeners =
        Splitter.on(',')
            .trimResults()
            .omitEmptyStrings()
            .splitToStream(
                entries.getOrDefault("advertised.listeners", entries.getOrDefault("listeners", "")))
            .filter(each -> !each.toUpperCase(Locale.ROOT).startsWith("CONTROLLER"))
            .count();
    if (listeners < 2) {
      // Clients share that listener and its threads.
      cluster.config.remove(Setting.INTER_BROKER_LISTENER_NAME);
    }
    if (!cluster.config.getOrDefault(Setting.LOG_DIRS, "").contains(",")) {
      cluster.config.remove(Setting.LOG_DIRS);
    }
    String listener =
        entries.getOrDefault(
            "inter.broker.listener.name",
            entries.getOrDefault("security.inter.broker.protocol", "PLAINTEXT"));
    cluster.tls |=
        isTls(
            Splitter.on(',')
                .trimResults()
                .splitToStream(entries.getOrDefault("listener.security.protocol.map", ""))
                .filter(
                    pair -> pair.regionMatches(true, 0, listener + ":", 0, listener.length() + 1))
                .findFirst()
                .orElse(listener));
  }

  private static Optional<Integer> count(Map<String, String> entries, String key) {
    return Optional.ofNullable(Ints.tryParse(entries.getOrDefault(key, "")));
  }

  private static void copy(
      Map<String, String> entries, Owner owner, Map<Setting, String> config, Notes notes) {
    ImmutableMap<String, Alias> modelled = KafkaSettings.modelled(owner);
    entries.keySet().stream()
        .filter(key -> !modelled.containsKey(key))
        .forEach(key -> noteIgnored(key, owner, notes));
    Map<Setting, String> copied = new HashMap<>();
    // Of two names for one setting the first has precedence, so it is copied last.
    for (Map.Entry<String, Alias> name : modelled.entrySet().asList().reverse()) {
      String text = entries.getOrDefault(name.getKey(), "");
      if (!text.isEmpty()) {
        value(name.getKey(), name.getValue(), text)
            .ifPresentOrElse(
                value -> copied.put(name.getValue().setting(), value),
                () ->
                    notes.leftOut(
                        "Settings whose value is a variable, a custom class or outside the model's range",
                        name.getKey()));
      }
    }
    copied.forEach(
        (setting, value) -> {
          String earlier = config.put(setting, value);
          if (earlier != null && !earlier.equals(value)) {
            notes.assumed("The last value holds of settings that are given several", setting.key());
          }
        });
  }

  private static void noteIgnored(String key, Owner owner, Notes notes) {
    if (isAboutSecurity(key)) {
      noteSecurity(notes);
    } else if (key.matches("confluent(\\.[a-z]+)+")) {
      notes.leftOut("Confluent's own settings", key);
    } else if (!KafkaSettings.isKnown(owner, key)) {
      notes.withheld("Settings that are not Kafka's " + Names.of(owner) + " settings", key);
    } else if (!READ_ELSEWHERE.contains(key)) {
      notes.leftOut("The " + Names.of(owner) + " settings that the model ignores", key);
    }
  }

  private static Optional<String> value(String key, Alias alias, String text) {
    // A template or a config provider fills these in later.
    if (text.contains("$") || text.contains("{{")) {
      return Optional.empty();
    }
    Setting setting = alias.setting();
    if (setting == Setting.AUTO_OFFSET_RESET) {
      // A scenario takes any text for this one, so only Kafka's and librdkafka's words may pass.
      return Optional.of(text.toLowerCase(Locale.ROOT))
          .filter(
              word -> word.matches("earliest|latest|none|smallest|largest|beginning|end|error"));
    }
    try {
      return Optional.of(
          switch (setting) {
            case CLIENT_RACK -> "auto";
            // Only the number of directories and the fact of a listener matter, and their names are
            // private.
            case LOG_DIRS ->
                IntStream.rangeClosed(
                        1, Splitter.on(',').omitEmptyStrings().splitToList(text).size())
                    .mapToObj(number -> "disk-" + number)
                    .collect(Collectors.joining(","));
            case INTER_BROKER_LISTENER_NAME -> "replication";
            case ASSIGNMENT_STRATEGY ->
                KafkaSettings.normalise(alias, Splitter.on(',').split(text).iterator().next());
            default -> KafkaSettings.normalise(alias, text);
          });
    } catch (BadInputException quotesTheValue) {
      checkArgument(
          setting.type() == Setting.Type.TEXT || Doubles.tryParse(text) != null,
          "%s must be %s, with nothing after it on its line",
          key,
          setting.type() == Setting.Type.FLAG ? "true or false" : "a whole number");
      return Optional.empty();
    }
  }
}
