package org.partisim.model.workload;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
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
  private final List<ProducerSpec> producers;
  private final Map<String, TopicSpec> topics = new HashMap<>();
  private final Map<String, List<ProducerSpec>> writers = new HashMap<>();
  private final Set<String> outputs;
  private final Map<String, ProducerConfig> configs = new HashMap<>();
  private final Map<String, KeySet> keySets = new HashMap<>();
  private final Map<SpreadKey, Spread> spreads = new HashMap<>();

  public Workload(Scenario scenario) {
    this.scenario = scenario;
    scenario.topics().forEach(topic -> topics.put(topic.name(), topic));
    producers = scenario.writers();
    outputs = scenario.outputTopics();
    producers.forEach(
        producer ->
            writers.computeIfAbsent(producer.topic(), topic -> new ArrayList<>()).add(producer));
  }

  /** The producer entries, the groups' outputs included. */
  public List<ProducerSpec> producers() {
    return producers;
  }

  /** Whether any producer writes to a topic entry. */
  public boolean isWritten(String topic) {
    return writers.containsKey(topic);
  }

  /** Whether some group's output goes to a topic entry. */
  public boolean isOutput(String topic) {
    return outputs.contains(topic);
  }

  public ProducerConfig config(ProducerSpec producer) {
    return configs.computeIfAbsent(
        producer.name(), name -> ProducerConfig.of(scenario.cluster(), producer));
  }

  public Batching batching(ProducerSpec producer) {
    return new Batching(scenario.cluster(), requireNonNull(topics.get(producer.topic())), producer);
  }

  /** The keys of a producer that has some. */
  public KeySet keys(ProducerSpec producer) {
    return keySets.computeIfAbsent(
        producer.name(), name -> KeySet.of(producer.keys(), config(producer).hashesLike()));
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

  /**
   * What a topic entry takes at the mean offered rate. A producer that sends as fast as it can has
   * no such rate, and adds nothing.
   */
  public Inflow inflow(TopicSpec topic) {
    Inflow inflow = new Inflow(topic.partitions());
    for (ProducerSpec producer : writers.getOrDefault(topic.name(), List.of())) {
      double rate = Load.longRunRate(scenario, producer, 0);
      inflow.add(
          spread(producer, topic.partitions()),
          rate / topic.count(),
          batching(producer).storedRecordBytes(rate));
    }
    return inflow;
  }
}
