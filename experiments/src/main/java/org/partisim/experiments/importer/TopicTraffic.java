package org.partisim.experiments.importer;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.partisim.experiments.scenario.TimeSeries;

/** Gathers what monitoring measured for each topic, and makes producers of it. */
final class TopicTraffic {
  /** The name for the traffic of all topics together. */
  static final String ALL_TOPICS = "";

  /** Rates per second, which add up within a file. Another file measured the same traffic again. */
  private final Map<String, Parts> records = new TreeMap<>();

  private final Map<String, Parts> bytes = new TreeMap<>();
  private final Map<String, Double> recordBytes = new HashMap<>();
  private final Set<String> measuredTwice = new TreeSet<>();

  private record Parts(String origin, List<TimeSeries> series) {}

  /** Adds a part of a topic's traffic. That of another origin is replaced. */
  void add(String origin, String topic, boolean inBytes, TimeSeries perSecond) {
    Map<String, Parts> byTopic = inBytes ? bytes : records;
    Parts parts = byTopic.get(topic);
    if (parts == null || !parts.origin.equals(origin)) {
      if (parts != null) {
        measuredTwice.add(topic.equals(ALL_TOPICS) ? "all topics" : topic);
      }
      parts = new Parts(origin, new ArrayList<>());
      byTopic.put(topic, parts);
    }
    parts.series.add(perSecond);
  }

  /** A size that is known without both rates, or better than from them. */
  void setRecordBytes(String topic, double size) {
    recordBytes.put(topic, size);
  }

  void addTo(Inventory found) {
    Set<String> topics = new TreeSet<>(Sets.union(records.keySet(), bytes.keySet()));
    if (topics.size() > 1 && topics.remove(ALL_TOPICS)) {
      found.notes.leftOut("The traffic of all topics together, since each topic's own is known");
    }
    measuredTwice.forEach(
        topic ->
            found.notes.assumed("Only one file counts where several give the traffic of", topic));
    for (String topic : topics) {
      if (Assumptions.isInternal(topic)) {
        found.notes.leftOut("Kafka's internal topics", topic);
      } else {
        addProducer(topic, found);
      }
    }
    recordBytes.forEach(
        (topic, size) -> {
          if (!topic.equals(ALL_TOPICS)) {
            found.topic(topic).recordBytes = Math.round(size);
          }
        });
  }

  private void addProducer(String topic, Inventory found) {
    Optional<TimeSeries> inRecords = total(records, topic);
    TimeSeries rate = inRecords.or(() -> total(bytes, topic)).orElseThrow();
    if (!topic.equals(ALL_TOPICS)) {
      found.topic(topic);
      found.producers.values().removeIf(other -> other.measured && other.topic.equals(topic));
    }
    if (rate.peak() == 0) {
      return;
    }
    FoundProducer producer = found.addProducer(topic.equals(ALL_TOPICS) ? "measured" : topic);
    producer.topic = topic;
    producer.measured = true;
    producer.rate = rate;
    producer.rateInBytes = inRecords.isEmpty();
    double size = sizeOf(topic);
    producer.recordBytes = Math.round(size > 0 ? size : sizeOf(ALL_TOPICS));
  }

  private double sizeOf(String topic) {
    double count = total(records, topic).map(TimeSeries::mean).orElse(0.0);
    return recordBytes.getOrDefault(
        topic, count == 0 ? 0 : total(bytes, topic).map(TimeSeries::mean).orElse(0.0) / count);
  }

  private static Optional<TimeSeries> total(Map<String, Parts> byTopic, String topic) {
    return Optional.ofNullable(byTopic.get(topic)).map(parts -> TimeSeries.sum(parts.series));
  }
}
