package org.partisim.experiments.importer;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.partisim.experiments.scenario.TimeSeries;

/**
 * Reads the metrics of kafka_exporter and of the JMX exporter, under the names that its usual rules
 * give.
 */
final class KafkaMetrics {
  private static final Pattern READ =
      Pattern.compile(
          "kafka(brokers|topicpartition(s|currentoffset|replicas)|consumergroup.*|loglog.*|clusterpartition.*|serverbrokertopicmetrics.*)");
  private static final CharMatcher NOT_IN_NAMES = CharMatcher.is('_');

  /**
   * What tells a series from others.
   *
   * @param process the scraped process, if the series comes from a scrape and not from a query
   */
  record Key(String name, Map<String, String> labels, Optional<String> process) {
    /** In lower case and without underscores. Some rules put the MBean's name in a label. */
    String metric() {
      String folded = fold(name);
      String mbean = fold(labels.getOrDefault("name", ""));
      return mbean.isEmpty() || folded.contains(mbean)
          ? folded
          : folded.replaceFirst(
              "(?<=topicmetrics|loglog|clusterpartition)(value)?", Matcher.quoteReplacement(mbean));
    }

    String label(String label) {
      return labels.getOrDefault(label, "");
    }
  }

  private final Inventory found;
  private final IncomingMetrics incoming = new IncomingMetrics();
  private final Set<String> unread = new TreeSet<>();

  KafkaMetrics(Inventory found) {
    this.found = found;
  }

  private static String fold(String name) {
    return NOT_IN_NAMES.removeFrom(name).toLowerCase(Locale.ROOT);
  }

  /** Whether a metric of this name is worth parsing. */
  static boolean mightRead(String name) {
    return READ.matcher(fold(name)).matches();
  }

  void add(Key key, TimeSeries values) {
    String metric = key.metric();
    if (!incoming.collect(metric, key, values) && !readLayout(metric, key, values)) {
      leaveOut(key.name);
    }
  }

  void leaveOut(String name) {
    unread.add(name);
  }

  void addTo(TopicTraffic traffic) {
    incoming.addTo(traffic, found);
    unread.stream()
        .filter(name -> name.matches("\\w+") && !AllowedSettings.isAboutSecurity(name))
        .forEach(name -> found.notes.leftOut("Metrics that the model has no use for", name));
  }

  private boolean readLayout(String metric, Key key, TimeSeries values) {
    int count = (int) Math.max(0, values.last());
    String topic = key.label("topic");
    String group =
        key.label("consumergroup").isEmpty() ? key.label("group") : key.label("consumergroup");
    if (metric.equals("kafkabrokers")) {
      found.cluster.brokers = count;
    } else if (metric.equals("kafkaconsumergroupmembers") && !group.isEmpty()) {
      found.group(group).consumers = count;
      found.group(group).idle = count == 0;
    } else if (topic.isEmpty()) {
      return false;
    } else if (metric.startsWith("kafkaconsumergroup") && !group.isEmpty()) {
      found.group(group).topics.add(topic);
      partition(key).ifPresent(found.topic(topic)::having);
    } else if (metric.equals("kafkatopicpartitions")) {
      found.topic(topic).having(Math.max(0, count - 1));
    } else {
      return partition(key)
          .map(partition -> readPartition(metric, key, partition, values))
          .orElse(false);
    }
    return true;
  }

  private static Optional<Integer> partition(Key key) {
    return Optional.ofNullable(Ints.tryParse(key.label("partition")));
  }

  private boolean readPartition(String metric, Key key, int partition, TimeSeries values) {
    FoundTopic topic = found.topic(key.label("topic")).having(partition);
    long last = (long) Math.max(0, values.last());
    switch (metric) {
      case "kafkalogloglogendoffset" -> topic.endOffsets.merge(partition, last, Math::max);
      case "kafkatopicpartitioncurrentoffset" -> {
        topic.endOffsets.merge(partition, last, Math::max);
        incoming.addOffsets(key, partition, values);
      }
      case "kafkatopicpartitionreplicas", "kafkaclusterpartitionreplicascount" ->
          topic.replication = (int) Math.max(topic.replication, last);
      case "kafkaloglogsize" -> topic.bytes.merge(partition, last, Math::max);
      default -> {
        return false;
      }
    }
    return true;
  }
}
