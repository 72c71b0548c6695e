package org.partisim.experiments.scenario;

import com.google.common.collect.ImmutableMap;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Types;

/** Tells the settings that the model can safely ignore from those that would change capacity. */
final class IgnoredSettings {
  /**
   * A setting that is refused unless its value is harmless.
   *
   * @param harmless takes the setting's place and its value in lower case
   */
  private record Rule(BiPredicate<Field, String> harmless, String advice) {}

  private static final Rule LEVEL =
      only("-1", "remove it, and state the level's gain as compression-ratio");
  private static final Rule QUOTA =
      only("|9223372036854775807", "give the producer or group a quota instead");
  private static final Rule FORMAT =
      new Rule(
          (field, value) -> !value.matches("0\\.(8|9|10)\\b.*"),
          "only the record format of Kafka 0.11 and later is modelled");
  private static final Rule INDEX =
      atLeast(
          field -> 1 << 20, "so small an index rolls segments early; state segment.bytes instead");
  private static final Rule GROUP_SIZE =
      atLeast(
          field -> consumers(field).max().orElse(0),
          "it would keep members out of their group; lower consumers instead");
  private static final Rule TLS =
      new Rule(
          (field, value) ->
              !value.endsWith("ssl") || ClusterSection.of(field).get(ClusterSection.TLS),
          "set cluster.tls to true");

  private static final ImmutableMap<String, Rule> RULES =
      ImmutableMap.<String, Rule>builder()
          .put("compression.level", LEVEL)
          .put("compression.gzip.level", only("-1|6", LEVEL.advice))
          .put("compression.lz4.level", only("9", LEVEL.advice))
          .put("compression.zstd.level", only("3", LEVEL.advice))
          .put("quota.producer.default", QUOTA)
          .put("quota.consumer.default", QUOTA)
          .put("client.quota.callback.class", QUOTA)
          .put("message.format.version", FORMAT)
          .put("log.message.format.version", FORMAT)
          .put("segment.index.bytes", INDEX)
          .put("log.index.size.max.bytes", INDEX)
          .put("group.max.size", GROUP_SIZE)
          .put("group.consumer.max.size", GROUP_SIZE)
          .put("security.protocol", TLS)
          .put("security.inter.broker.protocol", TLS)
          .put(
              "max.connections",
              atLeast(IgnoredSettings::clients, "it would keep clients from connecting"))
          .put(
              "transactional.id",
              new Rule(
                  (field, value) ->
                      value.isEmpty() || field.parent().parent().has(TransactionSection.KEY),
                  "add transaction: {interval: ...} beside config"))
          .put(
              "log.cleaner.enable",
              new Rule(
                  (field, value) ->
                      value.equals("true") || !anyTopic(field, TopicSection::isCompacted),
                  "for a topic that is never compacted, state cleanup.policy: delete and retention.ms: -1"))
          .put(
              "remote.log.storage.system.enable",
              new Rule(
                  (field, value) ->
                      value.equals("true") || !anyTopic(field, TopicSection::isTiered),
                  "no topic could have remote.storage.enable"))
          .put(
              "remote.log.copy.disable",
              only("false", "state remote.storage.enable: false instead"))
          .put(
              "remote.fetch.max.wait.ms",
              atLeast(field -> 500, "a shorter wait than the default can cancel remote reads"))
          .put(
              "follower.fetch.last.tiered.offset.enable",
              only(
                  "false",
                  "a new replica copies the whole local log; lower local.retention.ms to come near"))
          .put(
              "share.acquire.mode",
              only("batch_optimized", "members lock whole batches; lower batch.size to come near"))
          .put("queue.buffering.backpressure.threshold", only("1", "raise linger.ms to come near"))
          .put("forceSync", only("yes", "lower the fsync of controller-hardware instead"))
          .buildOrThrow();

  private IgnoredSettings() {}

  private static Rule only(String harmless, String advice) {
    return new Rule((field, value) -> value.matches(harmless), advice);
  }

  private static Rule atLeast(ToIntFunction<Field> least, String advice) {
    return new Rule(
        (field, value) ->
            Types.decimal(value)
                .map(number -> number.doubleValue() >= least.applyAsInt(field))
                .orElse(true),
        advice);
  }

  private static IntStream consumers(Field any) {
    return any.root().at(ScenarioSection.GROUPS).entries().stream()
        .mapToInt(group -> group.get(GroupSection.CONSUMERS));
  }

  private static int clients(Field any) {
    return consumers(any).sum()
        + any.root().at(ScenarioSection.PRODUCERS).entries().stream()
            .mapToInt(producer -> producer.get(ProducerSection.COUNT))
            .sum();
  }

  private static boolean anyTopic(Field any, Predicate<Field> test) {
    return any.root().at(ScenarioSection.TOPICS).entries().stream().anyMatch(test);
  }

  /**
   * Refuses each setting under {@code key} that isn't modelled and would matter, and gives a notice
   * for the others.
   */
  static void check(Field section, Key<ConfigType.Stated> key) {
    for (String name : section.get(key).ignored()) {
      Field setting = section.at(key).at(name);
      Rule rule = RULES.get(name);
      if (rule != null
          && setting.isText()
          && !rule.harmless.test(setting, setting.text("").toLowerCase(Locale.ROOT))) {
        FormatVersion.refuseUnlessStored(
            setting, "is not modelled, and this value changes capacity; " + rule.advice);
      } else {
        setting.notice("is not modelled and has no effect" + pointer(name));
      }
    }
  }

  private static String pointer(String name) {
    return switch (name) {
      case "enable.auto.commit" -> "; the group's key commit says how it commits";
      case "group.instance.id" -> "; the group's key static gives each member one";
      case "security.protocol", "security.inter.broker.protocol" -> "; cluster.tls sets encryption";
      default -> "";
    };
  }
}
