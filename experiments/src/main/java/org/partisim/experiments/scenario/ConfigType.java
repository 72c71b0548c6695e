package org.partisim.experiments.scenario;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Nearest;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.spec.Config;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Setting;

/** A {@code config} map: Kafka's settings under Kafka's names. */
record ConfigType(KafkaSettings.Owner owner) implements Type<ConfigType.Stated> {
  private static final String REDACTED = "(removed)";

  /** The modelled settings, and the names of those that have no effect. */
  record Stated(Config config, List<String> ignored) {}

  static Key<Stated> key(KafkaSettings.Owner owner, String meaning) {
    return Key.map("config", new ConfigType(owner), meaning);
  }

  @Override
  public String expected() {
    return "a map of Kafka settings";
  }

  @Override
  public Stated read(Field field) {
    Map<String, KafkaSettings.Alias> modelled = KafkaSettings.modelled(owner);
    Map<Setting, String> values = new EnumMap<>(Setting.class);
    Map<Setting, String> names = new EnumMap<>(Setting.class);
    List<String> ignored = new ArrayList<>();
    field.readEntries(
        expected(),
        entry -> {
          KafkaSettings.Alias alias = modelled.get(entry.name());
          if (alias == null) {
            checkKnown(entry, entry.name());
            ignored.add(entry.name());
          } else if (!entry.isAbsent()) {
            String value = entry.as(new SettingType(alias));
            String other = names.get(alias.setting());
            if (other == null
                || overrides(entry, other, value.equals(values.get(alias.setting())))) {
              names.put(alias.setting(), entry.name());
              values.put(alias.setting(), value);
            }
          }
        });
    return new Stated(new Config(values), ignored);
  }

  /** Settles two names for one setting. Kafka lets the finer unit of retention win. */
  private boolean overrides(Field entry, String other, boolean agree) {
    if (owner == KafkaSettings.Owner.CLUSTER) {
      List<String> precedence = KafkaSettings.modelled(owner).keySet().asList();
      return precedence.indexOf(entry.name()) < precedence.indexOf(other);
    }
    if (!agree) {
      throw entry.invalid("is another name for " + other + ", which is also set; keep one");
    }
    return false;
  }

  private void checkKnown(Field blamed, String name) {
    if (KafkaSettings.isKnown(owner, name)) {
      return;
    }
    if (name.contains("=") || name.contains(":")) {
      throw blamed.invalid("expected a colon and a space between the setting and its value");
    }
    for (KafkaSettings.Owner other : KafkaSettings.Owner.values()) {
      KafkaSettings.Alias alias = KafkaSettings.modelled(other).get(name);
      String here = alias == null ? null : owner.nameOf(alias.setting());
      if (here != null) {
        throw blamed.invalid("here the setting is called '" + here + "'");
      }
    }
    for (KafkaSettings.Owner other : KafkaSettings.Owner.values()) {
      if (KafkaSettings.isKnown(other, name)) {
        throw blamed.invalid(
            "is a %s setting, not a %s one".formatted(Names.of(other), Names.of(owner)));
      }
    }
    throw blamed.invalid(
        "unknown %s setting; %s"
            .formatted(Names.of(owner), Nearest.hint(name, KafkaSettings.known(owner))));
  }

  @Override
  public Step step(Field field, String path) {
    checkKnown(field, path);
    KafkaSettings.Alias alias = KafkaSettings.modelled(owner).get(path);
    return new Step(
        path, alias == null ? Types.TEXT : new SettingType(alias), !KafkaSettings.isSecret(path));
  }

  @Override
  public Node resolve(Field field, Resolution resolution) {
    return withoutSecrets(field.node());
  }

  /** A value, with the passwords and keys removed from any settings in it. */
  static Node withoutSecrets(Node node) {
    if (node.entries().isEmpty()) {
      return node;
    }
    Map<String, Node> entries = new LinkedHashMap<>(node.entries());
    entries.replaceAll(
        (name, value) ->
            value.entries().isEmpty() && KafkaSettings.isSecret(name)
                ? Node.scalar(REDACTED)
                : withoutSecrets(value));
    return Node.mapping(entries);
  }

  @Override
  public Map<String, Object> schema() {
    Map<String, Object> properties = new LinkedHashMap<>();
    KafkaSettings.modelled(owner)
        .forEach(
            (name, alias) -> {
              Map<String, Object> schema = new LinkedHashMap<>();
              schema.put("description", alias.setting().meaning());
              schema.putAll(new SettingType(alias).schema());
              properties.put(name, schema);
            });
    // Kafka's many other settings are accepted, but not offered.
    return Schemas.object(properties, true);
  }
}
