package org.partisim.experiments.importer;

import static java.util.Objects.requireNonNull;
import static org.partisim.experiments.importer.YamlText.FILL_IN;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Setting;

/** Writes a completed inventory as a commented scenario. */
final class ScenarioText {
  /** With less per partition, the differences between partitions are noise. */
  private static final int LEAST_RECORDS = 50;

  private static final int LEAST_BYTES = 50_000;

  private final YamlText text = new YamlText();
  private final Inventory found;

  private ScenarioText(Inventory found) {
    this.found = found;
  }

  static String of(Inventory found) {
    ScenarioText body = new ScenarioText(found);
    body.writeCluster();
    body.writeTopics();
    ProducerText.writeAll(body.text, found.producers);
    body.writeGroups();
    body.writeEvents();
    // The notes go on top, but writing the body adds to them.
    ScenarioText head = new ScenarioText(found);
    head.writeNotes();
    return head.text.toString() + body.text;
  }

  private void writeNotes() {
    for (Notes.Kind kind : Notes.Kind.values()) {
      List<String> sentences = found.notes.sentences(kind);
      if (!sentences.isEmpty()) {
        text.line("# " + kind.heading + ":");
        sentences.forEach(text::note);
        text.line("#");
      }
    }
    text.line("# Check each line that is marked to be filled in, then: partisim run THIS-FILE");
    text.line("version: 2");
  }

  private void writeCluster() {
    FoundCluster cluster = found.cluster;
    text.line("\ncluster:");
    text.line("  metadata: " + Names.of(requireNonNull(cluster.metadata)));
    text.line("  kafka: " + cluster.kafka);
    text.line("  brokers: " + cluster.brokers);
    text.lineIf(cluster.controllers > 0, "  controllers: " + cluster.controllers);
    writeZones(cluster);
    text.lineIf(cluster.tls, "  tls: true");
    StringBuilder figures = new StringBuilder();
    cluster.hardware.forEach(
        (figure, value) ->
            figures.append(", " + figure.key() + ": " + figure.quantity().format(value)));
    text.line(
        "  hardware: "
            + (figures.isEmpty() ? cluster.preset : "{preset: " + cluster.preset + figures + "}")
            + (cluster.presetKnown ? "" : FILL_IN + "the nearest preset, or a profile file"));
    text.config("  ", cluster.config, Setting::key);
  }

  private void writeZones(FoundCluster cluster) {
    List<String> racks =
        cluster.brokerIds.stream().map(cluster.racks::get).filter(Objects::nonNull).toList();
    List<String> names = racks.stream().distinct().sorted().toList();
    if (racks.size() == cluster.brokers && names.size() > 1) {
      text.line("  zones: " + names.size() + "  # " + YamlText.escaped(String.join(", ", names)));
      text.line("  broker-zones: " + racks.stream().map(rack -> 1 + names.indexOf(rack)).toList());
    } else if (cluster.zones > 0) {
      text.line(
          "  zones: "
              + Math.min(cluster.zones, cluster.brokers)
              + (cluster.zonesKnown ? "" : FILL_IN + "how many zones the brokers are in"));
    } else if (racks.size() < cluster.brokers && !cluster.racks.isEmpty()) {
      text.line(
          "  zones: " + Math.max(1, names.size()) + FILL_IN + "only some brokers' racks are known");
    }
  }

  private void writeTopics() {
    Placement placement =
        new Placement(found.cluster.brokerIds, found.cluster.brokers, found.notes);
    text.line("\ntopics:");
    found.topics.forEach(
        (name, topic) -> {
          text.line("  " + YamlText.scalar(name) + ":");
          text.line(
              "    partitions: "
                  + topic.partitions
                  + (topic.guessed ? FILL_IN + "a placeholder" : ""));
          text.line("    replication: " + topic.replication);
          List<List<Integer>> replicas = placement.of(name, topic);
          if (!replicas.isEmpty()) {
            writeList("replicas", replicas);
          }
          writeWeights(name, topic);
          double size =
              Math.rint(topic.backlogBytes)
                  + Numbers.significant((double) FoundTopic.total(topic.bytes), 3);
          // What the brokers list of a tiered topic is only the part on their disks.
          text.lineIf(
              (size > 0 && !topic.isTiered()) || topic.isNew,
              "    size: " + Quantity.BYTES.format(size));
          text.config("    ", topic.config, setting -> requireNonNull(setting.topicKey()));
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

  private void writeList(String key, List<?> items) {
    text.wrapped("    " + key + ": [", items, "]");
  }

  private void writeEvents() {
    Set<String> behind = Maps.filterValues(found.groups, group -> group.startsBehind).keySet();
    text.lineIf(!behind.isEmpty(), "\nevents:");
    for (String group : behind) {
      text.line(
          "  "
              + YamlText.scalar(group + "-backlog")
              + ": {at: 0s, do: replay, group: "
              + YamlText.scalar(group)
              + "}");
    }
  }

  private void writeGroups() {
    text.lineIf(!found.groups.isEmpty(), "\ngroups:");
    found.groups.forEach(
        (name, group) -> {
          text.line("  " + YamlText.scalar(name) + ":");
          writeList("topics", group.topics.stream().map(YamlText::scalar).toList());
          text.lineIf(group.share, "    type: share");
          text.line(
              "    consumers: "
                  + (group.consumers > 0 ? group.consumers : "1" + FILL_IN + "consumer processes"));
          text.lineIf(
              !group.discardsRecords,
              "    processing: 0us" + FILL_IN + "the application's time per record");
          text.lineIf(group.librdkafka, "    client: librdkafka");
          text.lineIf(
              group.commitsItself,
              "    commit: " + (group.commitsAndWaits ? "sync" : "every-poll"));
          text.lineIf(
              group.quota > 0, "    quota: {consumer_byte_rate: " + Math.round(group.quota) + "}");
          text.lineIf(group.staticMembers, "    static: true");
          text.config("    ", group.config, Setting::key);
          text.lineIf(!group.keda.isEmpty(), "    autoscale:");
          group.keda.forEach(
              (key, value) -> text.line("      " + key + ": " + YamlText.flow(value)));
        });
  }
}
