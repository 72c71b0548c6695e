package org.partisim.model.workload;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.partisim.model.spec.Compression;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.RecordFormat;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/**
 * What one entry of producers asks of a healthy cluster.
 *
 * @param bytesPerSecond as stored and copied: with keys and record headers, after compression
 */
public record Load(
    ProducerSpec producer, TopicSpec topic, List<GroupSpec> readers, double bytesPerSecond) {

  /** Each producer's load at a rate in records per second. */
  public static List<Load> of(Scenario scenario, ToDoubleFunction<ProducerSpec> rate) {
    Map<String, TopicSpec> topics =
        scenario.topics().stream().collect(Collectors.toMap(TopicSpec::name, topic -> topic));
    return scenario.producers().stream()
        .map(
            producer -> {
              List<GroupSpec> readers =
                  scenario.groups().stream()
                      .filter(group -> group.topics().contains(producer.topic()))
                      .toList();
              return new Load(
                  producer,
                  requireNonNull(topics.get(producer.topic())),
                  readers,
                  rate.applyAsDouble(producer) * recordBytes(producer));
            })
        .toList();
  }

  /** A record as stored, without its share of the batch's header. */
  public static double recordBytes(ProducerSpec producer) {
    return RecordFormat.record(
            producer.keys().present() ? producer.keyBytes() : 0,
            (int) Math.round(producer.recordSize().meanBytes()))
        / Compression.of(producer).ratio();
  }

  /** A producer's rate over days, or {@code ifMax} if it sends as fast as it can. */
  public static double longRunRate(Scenario scenario, ProducerSpec producer, double ifMax) {
    return producer.rate().isMax()
        ? ifMax
        : producer.rate().longRunPerSecond(scenario.warmupNanos(), scenario.durationNanos());
  }

  public double recordsPerSecond() {
    return bytesPerSecond / recordBytes(producer);
  }

  public double writtenBytesPerSecond() {
    return bytesPerSecond * topic.replication();
  }

  /** What leaders send to followers and consumers. */
  public double sentBytesPerSecond() {
    return bytesPerSecond * (topic.replication() - 1 + readers.size());
  }
}
