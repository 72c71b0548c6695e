package org.partisim.model.workload;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.partisim.model.spec.ProducerConfig;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** Where a scenario's producers send their records. Keys are hashed once, for all who ask. */
public final class Workload {
  private record SpreadKey(String producer, int partitions) {}

  private final Scenario scenario;
  private final Map<String, TopicSpec> topics = new HashMap<>();
  private final Set<String> written = new HashSet<>();
  private final Map<String, ProducerConfig> configs = new HashMap<>();
  private final Map<String, KeySet> keySets = new HashMap<>();
  private final Map<SpreadKey, Spread> spreads = new HashMap<>();

  public Workload(Scenario scenario) {
    this.scenario = scenario;
    scenario.topics().forEach(topic -> topics.put(topic.name(), topic));
    scenario.producers().forEach(producer -> written.add(producer.topic()));
  }

  public List<ProducerSpec> producers() {
    return scenario.producers();
  }

  /** Whether any producer writes to a topic entry. */
  public boolean isWritten(String topic) {
    return written.contains(topic);
  }

  /** When the run ends, and with it the traffic. */
  public long endNanos() {
    return scenario.durationNanos();
  }

  public ProducerConfig config(ProducerSpec producer) {
    return configs.computeIfAbsent(
        producer.name(), name -> ProducerConfig.of(scenario.cluster(), producer));
  }

  /** The keys of a producer that has some. */
  public KeySet keys(ProducerSpec producer) {
    return keySets.computeIfAbsent(
        producer.name(), name -> KeySet.of(producer.keys(), producer.client()));
  }

  /** How a producer's records spread when each of its topics has so many partitions. */
  public Spread spread(ProducerSpec producer, int partitions) {
    return spreads.computeIfAbsent(
        new SpreadKey(producer.name(), partitions),
        key ->
            Spread.of(
                requireNonNull(topics.get(producer.topic())),
                config(producer).hashesKeys() ? keys(producer) : null,
                partitions));
  }
}
