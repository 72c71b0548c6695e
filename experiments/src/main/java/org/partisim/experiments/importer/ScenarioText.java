package org.partisim.experiments.importer;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Setting;

/** Writes a completed inventory as a commented scenario. */
final class ScenarioText {
  private static final String FILL_IN = "  # FILL IN: ";
  private static final int WIDTH = 94;

  /** Text that YAML can only read as text, and so needs no quotes. */
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z][\\w.-]*");

  /** With less per partition, the differences between partitions are noise. */
  private static final int LEAST_RECORDS = 50;

  private static final int LEAST_BYTES = 50_000;

  private final StringBuilder text = new StringBuilder();
  private final Inventory found;

  private ScenarioText(Inventory found) {
    this.found = found;
  }

  static String of(Inventory found) {
    ScenarioText body = new ScenarioText(found);
    body.writeCluster();
    body.writeTopics();
    body.writeProducers();
    body.writeGroups();
    // The notes go on top, but writing the body adds to them.
    ScenarioText head = new ScenarioText(found);
    head.writeNotes();
    return head.text.append(body.text).toString();
  }

  private void writeNotes() {
    for (Notes.Kind kind : Notes.Kind.values()) {
      List<String> sentences = found.notes.sentences(kind);
      if (!sentences.isEmpty()) {
        line("# " + kind.heading + ":");
        sentences.forEach(this::writeNote);
        line("#");
      }
    }
    line("# Check each line that is marked to be filled in, then: partisim run THIS-FILE");
    line("version: 2");
  }

  private void writeNote(String sentence) {
    line("#   - " + String.join("\n#     ", Words.wrap(escaped(sentence), WIDTH)));
  }

  private void writeCluster() {
    FoundCluster cluster = found.cluster;
    line("\ncluster:");
    line("  metadata: " + Names.of(requireNonNull(cluster.metadata)));
    line("  kafka: " + cluster.kafka);
    line("  brokers: " + cluster.brokers);
    lineIf(cluster.controllers > 0, "  controllers: " + cluster.controllers);
    writeZones(cluster);
    lineIf(cluster.tls, "  tls: true");
    StringBuilder figures = new StringBuilder();
    cluster.hardware.forEach(
        (figure, value) ->
            figures.append(", " + figure.key() + ": " + figure.quantity().format(value)));
    String preset = ClusterSpec.DEFAULT_HARDWARE;
    line(
        "  hardware: "
            + (figures.isEmpty() ? preset : "{preset: " + preset + figures + "}")
            + FILL_IN
            + "the nearest preset, or a profile file");
    writeConfig("  ", cluster.config, Setting::key);
  }

  private void writeZones(FoundCluster cluster) {
    List<String> racks =
        cluster.brokerIds.stream().map(cluster.racks::get).filter(Objects::nonNull).toList();
    List<String> names = racks.stream().distinct().sorted().toList();
    if (racks.size() == cluster.brokers && names.size() > 1) {
      line("  zones: " + names.size() + "  # " + escaped(String.join(", ", names)));
      line("  broker-zones: " + racks.stream().map(rack -> 1 + names.indexOf(rack)).toList());
    } else if (cluster.zones > 0) {
      line(
          "  zones: "
              + Math.min(cluster.zones, cluster.brokers)
              + FILL_IN
              + "how many zones the brokers are in");
    } else if (racks.size() < cluster.brokers && !cluster.racks.isEmpty()) {
      line(
          "  zones: " + Math.max(1, names.size()) + FILL_IN + "only some brokers' racks are known");
    }
  }

  private void writeTopics() {
    Placement placement =
        new Placement(found.cluster.brokerIds, found.cluster.brokers, found.notes);
    line("\ntopics:");
    found.topics.forEach(
        (name, topic) -> {
          line("  " + scalar(name) + ":");
          line(
              "    partitions: "
                  + topic.partitions
                  + (topic.guessed ? FILL_IN + "a placeholder" : ""));
          line("    replication: " + topic.replication);
          List<List<Integer>> replicas = placement.of(name, topic);
          if (!replicas.isEmpty()) {
            writeList("replicas", replicas);
          }
          writeWeights(name, topic);
          double size = Numbers.significant((double) FoundTopic.total(topic.bytes), 3);
          lineIf(size > 0, "    size: " + Quantity.BYTES.format(size));
          writeConfig("    ", topic.config, setting -> requireNonNull(setting.topicKey()));
        });
  }

  private void writeWeights(String name, FoundTopic topic) {
    if (topic.partitions > 1
        && !writeWeights(
            name,
            topic,
            topic.recentRecords,
            LEAST_RECORDS,
            "the records that arrived while watching")
        && !(!topic.compacted
            && writeWeights(name, topic, topic.bytes, LEAST_BYTES, "their logs' sizes"))) {
      writeWeights(name, topic, topic.endOffsets, LEAST_RECORDS, "their end offsets");
    }
  }

  private boolean writeWeights(
      String name, FoundTopic topic, Map<Integer, Long> amounts, long least, String origin) {
    double total = FoundTopic.total(amounts);
    if (amounts.size() < topic.partitions || total < least * topic.partitions) {
      return false;
    }
    found.notes.assumed(
        "Traffic is spread over partitions like " + origin + " (weights), in", name);
    writeList(
        "weights",
        amounts.values().stream().map(amount -> Numbers.plain(amount / total, 3)).toList());
    return true;
  }

  /** Wraps, because editors and YAML readers are both slow on very long lines. */
  private void writeList(String key, List<?> items) {
    int lineStart = text.length();
    text.append("    ").append(key).append(": [");
    for (int i = 0; i < items.size(); i++) {
      String item = items.get(i).toString();
      if (i > 0 && text.length() - lineStart + item.length() > WIDTH) {
        lineStart = text.append(",\n").length();
        text.append("      ");
      } else if (i > 0) {
        text.append(", ");
      }
      text.append(item);
    }
    line("]");
  }

  private void writeProducers() {
    line("\nproducers:");
    found.producers.forEach(
        (name, producer) -> {
          double rate = producer.recordsPerSecond;
          line("  " + scalar(name) + ":");
          line("    topic: " + scalar(producer.topic));
          line(
              "    count: "
                  + producer.count
                  + (Double.isNaN(rate) ? FILL_IN + "producer processes" : ""));
          line(
              "    rate: "
                  + (Double.isNaN(rate)
                      ? "1000/s" + FILL_IN + "for all of them together, or as 5MB/s"
                      : Double.isInfinite(rate) ? "max" : Numbers.plain(rate, 6) + "/s"));
          line(
              "    record-size: "
                  + (producer.recordBytes > 0
                      ? producer.recordBytes + "B"
                      : "1KiB" + FILL_IN + "before compression"));
          lineIf(producer.even, "    arrivals: even");
          if (producer.keyCount > 0) {
            line("    keys: {count: " + producer.keyCount + "}");
            line("    key-size: " + producer.keyBytes + "B");
          } else if (!producer.even) {
            line("    keys: none" + FILL_IN + "or random, or {count: 100000}");
          }
          lineIf(
              producer.compressionRatio > 0,
              "    compression-ratio: " + Numbers.plain(producer.compressionRatio, 3));
          lineIf(producer.librdkafka, "    client: librdkafka");
          writeConfig("    ", producer.config, Setting::key);
        });
  }

  private void writeGroups() {
    lineIf(!found.groups.isEmpty(), "\ngroups:");
    found.groups.forEach(
        (name, group) -> {
          line("  " + scalar(name) + ":");
          writeList("topics", group.topics.stream().map(ScenarioText::scalar).toList());
          line(
              "    consumers: "
                  + (group.consumers > 0 ? group.consumers : "1" + FILL_IN + "consumer processes"));
          lineIf(
              !group.discardsRecords,
              "    processing: 0us" + FILL_IN + "the application's time per record");
          lineIf(group.commitsItself, "    commit: every-poll");
          lineIf(group.staticMembers, "    static: true");
          writeConfig("    ", group.config, Setting::key);
          lineIf(!group.keda.isEmpty(), "    autoscale:");
          group.keda.forEach((key, value) -> line("      " + key + ": " + flow(value)));
        });
  }

  private void writeConfig(
      String indent, Map<Setting, String> config, Function<Setting, String> name) {
    lineIf(!config.isEmpty(), indent + "config:");
    config.forEach((setting, value) -> line(indent + "  " + name.apply(setting) + ": " + value));
  }

  private static String flow(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> entry.getKey() + ": " + flow(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    return value instanceof List<?> list
        ? list.stream().map(ScenarioText::flow).toList().toString()
        : value.toString();
  }

  /** A user's name for something, which stays text whatever it holds. */
  private static String scalar(String name) {
    return PLAIN.matcher(name).matches()
        ? name
        : '"' + escaped(name.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  /**
   * Keeps text on one line and in ASCII, so that it survives any terminal and can't end a comment.
   */
  private static String escaped(String text) {
    return text.codePoints()
        .mapToObj(
            c ->
                c >= ' ' && c <= '~'
                    ? Character.toString(c)
                    : (c > 0xffff ? "\\U%08x" : "\\u%04x").formatted(c))
        .collect(Collectors.joining());
  }

  private void lineIf(boolean wanted, String line) {
    if (wanted) {
      line(line);
    }
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
