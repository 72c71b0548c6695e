package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the output of {@code kafka-topics --describe}, from Kafka 1 to 4. */
final class TopicsDescribe {
  private static final String IDS = "(\\d+(?:,\\d+)*+)";
  private static final Pattern TOPIC =
      Pattern.compile(
          "Topic:\\s*(\\S+)\\s+(TopicId:\\s*\\S+\\s+)?PartitionCount:\\s*(\\d+)\\s+ReplicationFactor:\\s*(\\d+)(?:\\s+Configs:\\s*(\\S*))?");
  private static final Pattern PARTITION =
      Pattern.compile(
          "Topic:\\s*(\\S+)\\s+Partition:\\s*(\\d+)\\s+Leader:\\s*(\\S+)\\s+Replicas:\\s*"
              + IDS
              + "\\s+Isr:");
  private static final Pattern EITHER =
      Pattern.compile("Topic:\\s*\\S+\\s+(TopicId|PartitionCount|Partition):");
  private static final Pattern REMOVING = Pattern.compile("Removing Replicas:\\s*" + IDS);

  /** A value may hold commas, as in {@code cleanup.policy=compact,delete}. */
  private static final Splitter CONFIGS = Splitter.on(Pattern.compile(",(?=[\\w.]+=)"));

  private TopicsDescribe() {}

  /** Returns whether the text held any such output. */
  static boolean read(Source source, Inventory found) {
    return source.text().contains("Topic:")
        && Lines.read(source, line -> readPartition(line, found) || readTopic(line, found));
  }

  private static boolean readTopic(String line, Inventory found) {
    Matcher row = TOPIC.matcher(line);
    if (!row.lookingAt()) {
      checkArgument(
          !EITHER.matcher(line).lookingAt(),
          "this line of kafka-topics output is cut short or damaged");
      return false;
    }
    FoundTopic topic = found.topic(row.group(1)).having(Integer.parseInt(row.group(3)) - 1);
    topic.replication = Integer.parseInt(row.group(4));
    found.cluster.lacksTopicIds |= row.group(2) == null;
    Map<String, String> config = new HashMap<>();
    for (String pair : CONFIGS.split(Objects.toString(row.group(5), ""))) {
      int equals = pair.indexOf('=');
      if (equals > 0) {
        config.put(pair.substring(0, equals), pair.substring(equals + 1));
      }
    }
    AllowedSettings.readTopic(config, topic, found.notes);
    return true;
  }

  private static boolean readPartition(String line, Inventory found) {
    Matcher row = PARTITION.matcher(line);
    if (!row.lookingAt()) {
      return false;
    }
    List<Integer> replicas = ids(row.group(4));
    found.cluster.brokerIds.addAll(replicas);
    if (!row.group(3).equals(replicas.get(0).toString())) {
      Placement.noteDisplacedLeader(row.group(1), found.notes);
    }
    Matcher removing = REMOVING.matcher(line);
    if (removing.find(row.end())) {
      replicas.removeAll(ids(removing.group(1)));
      found.notes.assumed("Reassignments under way have finished", row.group(1));
    }
    int partition = Integer.parseInt(row.group(2));
    found.topic(row.group(1)).having(partition).replicas.put(partition, replicas);
    return true;
  }

  private static List<Integer> ids(String text) {
    return Splitter.on(',')
        .splitToStream(text)
        .map(Integer::valueOf)
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
