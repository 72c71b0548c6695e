package org.partisim.experiments.scenario;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Setting;

/** Lists, as YAML comments, the default of each modelled setting in the releases of a study. */
final class KafkaDefaults {
  private final Set<KafkaVersion> versions = new LinkedHashSet<>();
  private final Set<Client> clients = new TreeSet<>();
  private boolean hasGroups;

  void add(Field scenario) {
    versions.add(ClusterSection.of(scenario).get(ClusterSection.KAFKA));
    scenario
        .at(ScenarioSection.PRODUCERS)
        .entries()
        .forEach(producer -> clients.add(producer.get(ProducerSection.CLIENT)));
    hasGroups |= !scenario.at(ScenarioSection.GROUPS).node().entries().isEmpty();
  }

  String comments() {
    StringBuilder text =
        new StringBuilder(
            "\n# Kafka's defaults, which hold wherever a config map doesn't say otherwise.\n");
    append(text, "cluster and topics", KafkaSettings.Owner.CLUSTER, Client.JAVA);
    clients.forEach(
        client ->
            append(
                text,
                "producers (" + Names.of(client) + ")",
                KafkaSettings.Owner.PRODUCER,
                client));
    if (hasGroups) {
      append(text, "groups", KafkaSettings.Owner.CONSUMER, Client.JAVA);
    }
    return text.toString();
  }

  private void append(StringBuilder text, String title, KafkaSettings.Owner owner, Client client) {
    text.append("# ").append(title).append(":\n");
    for (Setting setting : Setting.values()) {
      String name = owner.nameOf(setting);
      if (name != null) {
        text.append("#   ").append(name).append(": ").append(values(setting, client)).append('\n');
      }
    }
  }

  private String values(Setting setting, Client client) {
    Map<String, StringJoiner> versionsByValue = new LinkedHashMap<>();
    for (KafkaVersion version : versions) {
      String value = setting.defaultFor(version, client);
      versionsByValue
          .computeIfAbsent(value.isEmpty() ? "(none)" : value, unseen -> new StringJoiner(", "))
          .add(version.toString());
    }
    return versionsByValue.entrySet().stream()
        .map(
            entry ->
                entry.getKey()
                    + (versionsByValue.size() > 1 ? " in Kafka " + entry.getValue() : ""))
        .collect(Collectors.joining("; "));
  }
}
