package org.partisim.model.workload;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/**
 * What one entry of producers asks of a healthy cluster.
 *
 * @param bytesPerSecond as stored and copied: with keys and headers, after compression
 */
public record Load(
    ProducerSpec producer,
    TopicSpec topic,
    List<GroupSpec> readers,
    double recordsPerSecond,
    double bytesPerSecond) {

  /** Each producer's load at a rate in records per second. */
  public static List<Load> of(Scenario scenario, ToDoubleFunction<ProducerSpec> rate) {
    Map<String, TopicSpec> topics =
        scenario.topics().stream().collect(Collectors.toMap(TopicSpec::name, topic -> topic));
    return scenario.writers().stream()
        .map(
            producer -> {
              List<GroupSpec> readers =
                  scenario.groups().stream()
                      .filter(group -> group.topics().contains(producer.topic()))
                      .toList();
              TopicSpec topic = requireNonNull(topics.get(producer.topic()));
              double records = rate.applyAsDouble(producer);
              return new Load(
                  producer,
                  topic,
                  readers,
                  records,
                  records
                      * new Batching(scenario.cluster(), topic, producer)
                          .storedRecordBytes(records));
            })
        .toList();
  }

  /** A producer's rate over days, or {@code ifMax} if it sends as fast as it can. */
  public static double longRunRate(Scenario scenario, ProducerSpec producer, double ifMax) {
    return producer.rate().isMax()
        ? ifMax
        : producer.rate().longRunPerSecond(scenario.warmupNanos(), scenario.durationNanos());
  }

  /** The same traffic at a multiple of its rate. */
  public Load times(double factor) {
    return new Load(producer, topic, readers, factor * recordsPerSecond, factor * bytesPerSecond);
  }

  public double writtenBytesPerSecond() {
    return bytesPerSecond * topic.replication();
  }

  /** What leaders send to followers and consumers. */
  public double sentBytesPerSecond() {
    return bytesPerSecond * (topic.replication() - 1 + readers.size());
  }
}
