package org.partisim.model.capacity;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.partisim.model.client.Compression;
import org.partisim.model.protocol.Wire;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/**
 * What one entry of producers asks of a healthy cluster, on average after warm-up.
 *
 * @param bytesPerSecond as stored and copied: with keys and record headers, after compression
 */
record Load(
    ProducerSpec producer, TopicSpec topic, List<GroupSpec> readers, double bytesPerSecond) {

  /** A producer without a rate is taken to send {@code maxRecordsPerSecond}. */
  static List<Load> of(Scenario scenario, double maxRecordsPerSecond) {
    Map<String, TopicSpec> topics =
        scenario.topics().stream().collect(Collectors.toMap(TopicSpec::name, topic -> topic));
    return scenario.producers().stream()
        .map(
            producer -> {
              double records =
                  producer.rate().isMax()
                      ? maxRecordsPerSecond
                      : producer
                          .rate()
                          .meanPerSecond(scenario.warmupNanos(), scenario.durationNanos());
              int recordBytes =
                  Wire.record(
                      producer.keys().present() ? producer.keyBytes() : 0,
                      (int) Math.round(producer.recordSize().meanBytes()));
              List<GroupSpec> readers =
                  scenario.groups().stream()
                      .filter(group -> group.topics().contains(producer.topic()))
                      .toList();
              return new Load(
                  producer,
                  requireNonNull(topics.get(producer.topic())),
                  readers,
                  records * recordBytes / Compression.of(producer).ratio());
            })
        .toList();
  }

  double writtenBytesPerSecond() {
    return bytesPerSecond * topic.replication();
  }

  /** What leaders send to followers and consumers. */
  double sentBytesPerSecond() {
    return bytesPerSecond * (topic.replication() - 1 + readers.size());
  }
}
