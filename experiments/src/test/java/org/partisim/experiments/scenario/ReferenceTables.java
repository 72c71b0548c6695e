package org.partisim.experiments.scenario;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.experiments.scenario.tree.YamlReader;
import org.partisim.model.autoscale.Policies;
import org.partisim.model.autoscale.Target;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Setting;

/** The tables of the scenario reference, made from the definitions that read scenarios. */
final class ReferenceTables {
  private ReferenceTables() {}

  static String named(String name) {
    return switch (name) {
      case "scenario" -> keys(ScenarioSection.SECTION);
      case "cluster" -> keys(ClusterSection.SECTION);
      case "topic" -> keys(TopicSection.SECTION);
      case "producer" -> keys(ProducerSection.SECTION);
      case "group" -> keys(GroupSection.SECTION);
      case "output" -> keys(OutputSection.SECTION);
      case "rate" -> keys(RateType.SECTION);
      case "machine" -> figures(true);
      case "costs" -> figures(false);
      case "policies" -> policies();
      case "aliases" -> aliases();
      case "limits" -> limits();
      default ->
          settings(Setting.Scope.valueOf(name.replace(" settings", "").toUpperCase(Locale.ROOT)));
    };
  }

  private static String table(String header, Stream<List<String>> rows) {
    String rule = "|" + "---|".repeat(header.split("\\|", -1).length);
    return Stream.concat(
            Stream.of("| " + header + " |", rule),
            rows.map(row -> "| " + String.join(" | ", row) + " |"))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private static String code(String text) {
    return text.isEmpty() ? "" : "`" + text + "`";
  }

  private static String keys(Section section) {
    return table(
        "Key | Default | Meaning",
        section.keys().stream()
            .map(
                key ->
                    List.of(
                        code(key.name()),
                        switch (key.presence()) {
                          case REQUIRED -> "required";
                          case DERIVED -> key.byDefault();
                          default -> code(key.byDefault());
                        },
                        key.meaning() + choices(key.type()))));
  }

  private static String choices(Type<?> type) {
    return type instanceof Types.Choice<?> choice
        ? choice.values().keySet().stream()
            .map(ReferenceTables::code)
            .collect(Collectors.joining(", ", " One of ", "."))
        : "";
  }

  private static String figures(boolean ofMachine) {
    return table(
        "Key | Kind | Meaning",
        Hardware.FIGURES.values().stream()
            .filter(figure -> figure instanceof Machine == ofMachine)
            .map(
                figure ->
                    List.of(
                        code(figure.key()),
                        Names.of(figure.quantity()).replace('-', ' '),
                        figure.meaning())));
  }

  private static String policies() {
    return table(
        "`autoscale` of a | Policies",
        Stream.of(Target.values())
            .map(
                target ->
                    List.of(
                        Names.of(target),
                        Streams.stream(Policies.all(target))
                            .map(policy -> code(policy.name()))
                            .collect(Collectors.joining(", ")))));
  }

  private static String settings(Setting.Scope scope) {
    return table(
        "Setting | Default | Meaning",
        Stream.of(Setting.values())
            .filter(setting -> setting.scope() == scope)
            .map(
                setting ->
                    List.of(
                        code(setting.key())
                            + (setting.topicKey() == null
                                ? ""
                                : " (" + code(setting.topicKey()) + ")"),
                        defaults(setting),
                        setting.meaning())));
  }

  private static String defaults(Setting setting) {
    KafkaVersion newest = MetadataMode.KRAFT.newest();
    String current = setting.defaultFor(newest, Client.JAVA);
    StringBuilder text = new StringBuilder(code(current));
    String later = current;
    KafkaVersion next = newest;
    for (int number = newest.major() * 10 + newest.minor(); number >= 10; number--) {
      KafkaVersion version = new KafkaVersion(number / 10, number % 10);
      String value = setting.defaultFor(version, Client.JAVA);
      if (!value.equals(later)) {
        text.append("; ").append(code(value)).append(" before ").append(next);
      }
      later = value;
      next = version;
    }
    String librdkafka = setting.defaultFor(newest, Client.LIBRDKAFKA);
    return text + (librdkafka.equals(current) ? "" : "; " + code(librdkafka) + " in librdkafka");
  }

  private static String aliases() {
    return table(
        "Name | Sets",
        Stream.of(KafkaSettings.Owner.values())
            .filter(owner -> owner != KafkaSettings.Owner.TOPIC)
            .flatMap(owner -> KafkaSettings.modelled(owner).entrySet().stream())
            .filter(entry -> !entry.getKey().equals(entry.getValue().setting().key()))
            .map(entry -> List.of(code(entry.getKey()), code(entry.getValue().setting().key())))
            .distinct());
  }

  private static String limits() {
    return table(
        "What | At most",
        Stream.of(
                Map.entry("Bytes in a scenario, profile or table", Limits.FILE_BYTES),
                Map.entry("Characters in a line of YAML", YamlReader.MAX_LINE),
                Map.entry("Levels of nesting", YamlReader.MAX_DEPTH),
                Map.entry("YAML values, with aliases expanded", YamlReader.MAX_VALUES),
                Map.entry("Rows in a table", Limits.TABLE_ROWS),
                Map.entry("Partitions", Limits.PARTITIONS),
                Map.entry("Replicas", Limits.REPLICAS),
                Map.entry("Replicas of one partition", Limits.REPLICATION),
                Map.entry("Brokers", Limits.BROKERS),
                Map.entry("Controllers", Limits.CONTROLLERS),
                Map.entry("Zones", Limits.ZONES),
                Map.entry("Producer and consumer processes", Limits.CLIENTS),
                Map.entry("Events", Limits.EVENTS),
                Map.entry("Simulated days", Limits.DAYS),
                Map.entry("Points of a sweep", Limits.SWEEP_POINTS),
                Map.entry("Values over all swept paths", Limits.SWEEP_VALUES),
                Map.entry("Replications", Limits.REPLICATIONS))
            .map(
                limit ->
                    List.of(limit.getKey(), String.format(Locale.ROOT, "%,d", limit.getValue()))));
  }
}
