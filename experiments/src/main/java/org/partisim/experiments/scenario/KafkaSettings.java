package org.partisim.experiments.scenario;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Setting;

/** The names of Kafka's settings: those that the model acts on, their aliases, and all the rest. */
public final class KafkaSettings {
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)password|secret|jaas|credential|user\\.info|certificate|\\.key$|\\.pem$|passphrase|oauthbearer\\.config|\\.token$");

  /** A broker's setting for one listener, perhaps for one of its SASL mechanisms. */
  private static final Pattern PER_LISTENER = Pattern.compile("listener\\.name\\.[^.]+\\..+");

  private static final ImmutableMap<String, Alias> ALIASES =
      ImmutableMap.<String, Alias>builder()
          .put("log.retention.minutes", new Alias(Setting.RETENTION_MS, 60_000))
          .put("log.retention.hours", new Alias(Setting.RETENTION_MS, 3_600_000))
          .put("log.roll.hours", new Alias(Setting.SEGMENT_MS, 3_600_000))
          .put("request.required.acks", new Alias(Setting.ACKS, 1))
          .put("queue.buffering.max.ms", new Alias(Setting.LINGER_MS, 1))
          .put("queue.buffering.max.kbytes", new Alias(Setting.BUFFER_MEMORY, 1024))
          .put("message.send.max.retries", new Alias(Setting.RETRIES, 1))
          .put("message.timeout.ms", new Alias(Setting.DELIVERY_TIMEOUT_MS, 1))
          .put("message.max.bytes", new Alias(Setting.MAX_REQUEST_SIZE, 1))
          .put("max.in.flight", new Alias(Setting.MAX_IN_FLIGHT, 1))
          .put("compression.codec", new Alias(Setting.COMPRESSION_TYPE, 1))
          .put("socket.send.buffer.bytes", new Alias(Setting.SEND_BUFFER_BYTES, 1))
          .put("socket.receive.buffer.bytes", new Alias(Setting.RECEIVE_BUFFER_BYTES, 1))
          .put("fetch.wait.max.ms", new Alias(Setting.FETCH_MAX_WAIT_MS, 1))
          .put("fetch.message.max.bytes", new Alias(Setting.MAX_PARTITION_FETCH_BYTES, 1))
          .buildOrThrow();

  private KafkaSettings() {}

  /** Whose {@code config} a name stands in. */
  public enum Owner {
    /** Brokers, controllers and ZooKeeper. */
    CLUSTER,
    TOPIC,
    PRODUCER,
    CONSUMER;

    /** This owner's name for a setting, if it has the setting. */
    public @Nullable String nameOf(Setting setting) {
      Setting.Scope scope = setting.scope();
      return switch (this) {
        case TOPIC -> setting.topicKey();
        case CLUSTER -> scope == Setting.Scope.BROKER ? setting.key() : null;
        case PRODUCER ->
            scope == Setting.Scope.PRODUCER || scope == Setting.Scope.CLIENT ? setting.key() : null;
        case CONSUMER ->
            scope == Setting.Scope.CONSUMER || scope == Setting.Scope.CLIENT ? setting.key() : null;
      };
    }
  }

  /** A name for a setting, whose values are in units of {@code factor} times the setting's. */
  public record Alias(Setting setting, long factor) {}

  private static final ImmutableMap<Owner, ImmutableMap<String, Alias>> MODELLED =
      Maps.toMap(List.of(Owner.values()), KafkaSettings::namesOf);

  private static ImmutableMap<String, Alias> namesOf(Owner owner) {
    ImmutableMap.Builder<String, Alias> names = ImmutableMap.builder();
    for (Setting setting : Setting.values()) {
      String name = owner.nameOf(setting);
      if (name != null) {
        names.put(name, new Alias(setting, 1));
      }
    }
    ALIASES.forEach(
        (name, alias) -> {
          if (owner != Owner.TOPIC && owner.nameOf(alias.setting) != null) {
            names.put(name, alias);
          }
        });
    return names.buildOrThrow();
  }

  /** The names that the model acts on: Kafka's own, then their aliases in order of precedence. */
  public static ImmutableMap<String, Alias> modelled(Owner owner) {
    return requireNonNull(MODELLED.get(owner));
  }

  /** Whether a scenario accepts this name, be it modelled or ignored. */
  public static boolean isKnown(Owner owner, String name) {
    return modelled(owner).containsKey(name)
        || Catalogue.NAMES.containsEntry(owner, name)
        || (owner == Owner.CLUSTER
            && (PER_LISTENER.matcher(name).matches() || name.matches("server\\.\\d+")));
  }

  /** Every name that a scenario accepts, apart from those that contain a listener's name. */
  public static Set<String> known(Owner owner) {
    return Sets.union(modelled(owner).keySet(), Catalogue.NAMES.get(owner));
  }

  /**
   * A modelled setting's value as {@code Config} holds it, in the unit of Kafka's own name for it.
   *
   * @throws BadInputException if the value isn't one that the setting takes
   */
  public static String normalise(Alias alias, String value) {
    Node node = Node.scalar(value);
    return BadInputException.unlessValid(
        findings -> Field.root(node, findings).as(new SettingType(alias)));
  }

  /** Whether the setting's value may be a password or key, which is never written anywhere. */
  public static boolean isSecret(String name) {
    return SECRET.matcher(name).find();
  }

  /** Loaded only when a name isn't modelled. */
  private static final class Catalogue {
    static final ImmutableSetMultimap<Owner, String> NAMES = load();

    private static ImmutableSetMultimap<Owner, String> load() {
      ImmutableSetMultimap.Builder<Owner, String> names = ImmutableSetMultimap.builder();
      List<Owner> owners = List.of();
      for (String line : TextFile.resource("kafka-settings.txt").lines().toList()) {
        if (line.startsWith("[")) {
          owners =
              Stream.of(Owner.values()).filter(owner -> line.contains(Names.of(owner))).toList();
        } else if (!line.isBlank() && !line.startsWith("#")) {
          owners.forEach(owner -> names.put(owner, line));
        }
      }
      return names.build();
    }
  }
}
