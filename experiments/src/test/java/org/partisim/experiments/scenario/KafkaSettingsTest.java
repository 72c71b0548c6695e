package org.partisim.experiments.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.coordinator.group.GroupConfig;
import org.apache.kafka.storage.internals.log.LogConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.partisim.experiments.scenario.KafkaSettings.Owner;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Setting;

/** Compares names and defaults with Kafka's own definitions. */
class KafkaSettingsTest {
  /** Kafka leaves these unset, and falls back on another setting or on code. */
  private static final ImmutableSet<Setting> UNSET_IN_KAFKA =
      ImmutableSet.of(
          Setting.PARTITIONER_CLASS,
          Setting.GROUP_REMOTE_ASSIGNOR,
          Setting.RETENTION_MS,
          Setting.SEGMENT_MS,
          Setting.FLUSH_MS);

  private static Map<String, ConfigDef.ConfigKey> kafkas(Owner owner) {
    return switch (owner) {
      case CLUSTER -> KafkaConfig.configDef().configKeys();
      case TOPIC -> LogConfig.configKeys();
      case PRODUCER -> ProducerConfig.configDef().configKeys();
      case CONSUMER -> ConsumerConfig.configDef().configKeys();
    };
  }

  @ParameterizedTest
  @EnumSource(Owner.class)
  void knowsEveryNameThatKafkaDefines(Owner owner) {
    assertThat(KafkaSettings.known(owner)).containsAll(kafkas(owner).keySet());
    kafkas(owner)
        .forEach(
            (name, key) ->
                assertThat(key.type != ConfigDef.Type.PASSWORD || KafkaSettings.isSecret(name))
                    .as(name)
                    .isTrue());
  }

  @Test
  void knowsNamesFromOutsideThoseDefinitions() {
    assertThat(
            List.of(
                "zookeeper.connect",
                "inter.broker.protocol.version",
                "listener.name.internal.ssl.keystore.type",
                "server.1"))
        .allMatch(name -> KafkaSettings.isKnown(Owner.CLUSTER, name));
    assertThat(KafkaSettings.isKnown(Owner.PRODUCER, "zookeeper.connect")).isFalse();
  }

  @Test
  void modelledNamesAreRealOnes() {
    String catalogue = TextFile.resource("kafka-settings.txt");
    assertThat(
            Stream.of(Setting.values())
                .map(Setting::key)
                .filter(name -> !GroupConfig.configNames().contains(name))
                .filter(name -> !catalogue.contains("\n" + name + "\n")))
        .as("names that neither Kafka nor librdkafka defines")
        .containsExactly("tickTime");
  }

  @ParameterizedTest
  @EnumSource(Owner.class)
  void defaultsAreKafkas(Owner owner) {
    Map<String, String> ours = new TreeMap<>();
    Map<String, String> theirs = new TreeMap<>();
    for (Setting setting : Setting.values()) {
      String name = owner.nameOf(setting);
      ConfigDef.ConfigKey key = name == null ? null : kafkas(owner).get(name);
      if (key != null && !(key.defaultValue == null && UNSET_IN_KAFKA.contains(setting))) {
        // Of a list of assignors, a group whose members agree uses the first.
        Object value = key.defaultValue instanceof List<?> list ? list.get(0) : key.defaultValue;
        String text = value instanceof Class<?> type ? type.getName() : Objects.toString(value, "");
        theirs.put(name, KafkaSettings.normalise(new KafkaSettings.Alias(setting, 1), text));
        ours.put(name, setting.defaultFor(MetadataMode.KRAFT.newest(), Client.JAVA));
      }
    }
    assertThat(ours).isNotEmpty().containsExactlyInAnyOrderEntriesOf(theirs);
  }
}
