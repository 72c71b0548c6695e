package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.Limits;
import org.partisim.experiments.scenario.TimeSeries;

/** Reads the workload and Kafka driver files of the OpenMessaging Benchmark. */
final class OpenMessaging {
  /** Its key distributors draw on this many keys of this length. */
  private static final int KEY_COUNT = 10_000;

  private static final int KEY_BYTES = 10;

  private final List<FoundTopic> workloadTopics = new ArrayList<>();
  private final List<FoundProducer> workloadProducers = new ArrayList<>();
  private final List<FoundGroup> workloadGroups = new ArrayList<>();
  private Doc driver = Doc.ABSENT;
  private @Nullable Source driverSource;

  /** Keeps a driver for {@link #addDriverTo}, and returns whether the document was one. */
  boolean collectDriver(Source source, Doc doc, Notes notes) {
    if (!doc.at("driverClass").isPresent()) {
      return false;
    }
    checkArgument(
        doc.at("driverClass").text().toLowerCase(Locale.ROOT).matches(".*(kafka|redpanda).*"),
        "this OpenMessaging driver is not for Kafka");
    if (driverSource != null) {
      notes.leftOut("Of several OpenMessaging drivers, all but the last", driverSource.name());
    }
    driver = doc;
    driverSource = source;
    return true;
  }

  /** The driver's settings hold for the workloads or, without any, for whatever else was found. */
  void addDriverTo(Inventory found) {
    if (driverSource == null) {
      return;
    }
    if (workloadTopics.isEmpty()) {
      workloadTopics.add(found.anyTopic);
      workloadProducers.add(found.anyProducer);
      workloadGroups.add(found.anyGroup);
      found.hasUnnamedGroup = true;
      found.notes.assumed(
          "The OpenMessaging driver's settings hold for all topics and clients, since there is no workload");
    }
    driverSource.run(() -> readDriver(found));
  }

  private void readDriver(Inventory found) {
    Map<String, String> topicConfig = properties("topicConfig");
    Map<String, String> producerConfig = clientProperties("producerConfig");
    Map<String, String> consumerConfig = clientProperties("consumerConfig");
    for (FoundTopic topic : workloadTopics) {
      topic.replication = driver.at("replicationFactor").count(0);
      AllowedSettings.readTopic(topicConfig, topic, found.notes);
    }
    workloadProducers.forEach(
        producer -> AllowedSettings.readProducer(producerConfig, producer, found.notes));
    workloadGroups.forEach(
        group -> AllowedSettings.readConsumer(consumerConfig, group, found.notes));
    found.cluster.tls |= AllowedSettings.usesTls(producerConfig);
  }

  private Map<String, String> properties(String key) {
    return SettingsFile.parse(driver.at(key).text());
  }

  private Map<String, String> clientProperties(String key) {
    Map<String, String> merged = new TreeMap<>(properties("commonConfig"));
    merged.putAll(properties(key));
    return merged;
  }

  /** Returns whether the document was a workload. */
  boolean readWorkload(Doc doc, Inventory found) {
    if (!doc.at("partitionsPerTopic").or(doc.at("partitionsPerTopicList")).isPresent()) {
      return false;
    }
    int topics = doc.at("topics").count(1);
    int subscriptions = doc.at("subscriptionsPerTopic").count(1);
    checkArgument(
        topics > 0 && topics * (1L + subscriptions) <= Limits.CLIENTS,
        "a workload needs at least one topic, and at most %s topics and subscriptions",
        Limits.CLIENTS);
    int[] partitions = perTopic(doc, "partitionsPerTopic", topics);
    int[] producers = perTopic(doc, "producersPerTopic", topics);
    TimeSeries rate = rate(doc, found.notes);
    long allProducers = IntStream.of(producers).asLongStream().sum();
    // The benchmark counts the backlog in GiB, over all subscriptions together.
    double backlogBytes =
        subscriptions == 0 ? 0 : doc.at("consumerBacklogSizeGB").number(0) * 0x1p30 / subscriptions;
    // Each of its clients uses one topic, so alike topics can't share an entry with a count.
    for (int t = 1; t <= topics; t++) {
      String name =
          Inventory.unusedName(
              topics == 1 ? "benchmark" : "benchmark-t" + t, found.topics.keySet());
      FoundTopic topic = found.topic(name).having(Math.max(1, partitions[t - 1]) - 1);
      topic.isNew = true;
      if (backlogBytes > 0 && producers[t - 1] > 0) {
        topic.backlogBytes = backlogBytes * producers[t - 1] / (double) allProducers;
      }
      workloadTopics.add(topic);
      if (producers[t - 1] > 0) {
        // Every producer sends as much as any other.
        addProducer(
            doc,
            name,
            producers[t - 1],
            rate.times((double) producers[t - 1] / allProducers),
            found);
      }
      int consumers = doc.at("consumerPerSubscription").count(1);
      for (int s = 1; s <= subscriptions && consumers > 0; s++) {
        FoundGroup group = found.group(name + "-sub" + s);
        group.topics.add(name);
        group.consumers = consumers;
        group.discardsRecords = true;
        group.startsBehind = topic.backlogBytes > 0;
        workloadGroups.add(group);
      }
    }
    if (backlogBytes > 0) {
      found.notes.assumed(
          "The backlog has been built up when the run starts, and the groups read it from its oldest record");
    }
    if (doc.at("testDurationMinutes").isPresent()) {
      found.notes.assumed(
          "A minute shows the benchmark's steady state; set duration to run it for longer");
    }
    return true;
  }

  /** A count for each topic. Some forks of the benchmark take a list in place of the one number. */
  private static int[] perTopic(Doc doc, String key, int topics) {
    int each = doc.at(key).count(1);
    List<Doc> list = doc.at(key + "List").items();
    checkArgument(
        list.isEmpty() || list.size() == topics,
        "%sList must have a number for each of the %s topics",
        key,
        topics);
    return IntStream.range(0, topics)
        .map(i -> list.isEmpty() ? each : list.get(i).count(each))
        .toArray();
  }

  /**
   * The rate of all producers. A list gives it at minutes of the test, or at hours and minutes of
   * the day.
   */
  private static TimeSeries rate(Doc doc, Notes notes) {
    double steady = doc.at("producerRate").number(0);
    NavigableMap<Long, Double> points = new TreeMap<>();
    for (Doc point : doc.at("producerRateList").items()) {
      List<Doc> cells = point.items();
      checkArgument(
          cells.size() == 2 || cells.size() == 3,
          "producerRateList must hold [minute, rate] or [hour, minute, rate]");
      long minutes =
          cells.size() == 2
              ? cells.get(0).count(0)
              : 60L * cells.get(0).count(0) + cells.get(1).count(0);
      points.put(
          Duration.ofMinutes(Math.min(minutes, 1_000_000)).toNanos(),
          cells.get(cells.size() - 1).number(0));
    }
    if (points.isEmpty()) {
      points.put(0L, steady > 0 ? steady : Double.POSITIVE_INFINITY);
    } else {
      notes.assumed("The run starts at the first time of producerRateList");
    }
    return TimeSeries.of(points);
  }

  private void addProducer(Doc doc, String topic, int count, TimeSeries rate, Inventory found) {
    FoundProducer producer = found.addProducer(topic);
    workloadProducers.add(producer);
    producer.topic = topic;
    producer.count = count;
    producer.rate = rate;
    producer.recordBytes = doc.at("messageSize").count(0);
    producer.even = true;
    if (!Set.of("", "NO_KEY").contains(doc.at("keyDistributor").text().toUpperCase(Locale.ROOT))) {
      producer.keyCount = KEY_COUNT;
      producer.keyBytes = KEY_BYTES;
    }
    double random = doc.at("randomBytesRatio").number(0);
    if (doc.at("useRandomizedPayloads").isTrue() && random > 0) {
      producer.compressionRatio = Math.max(1, 1 / random);
    }
  }
}
