package org.partisim.model.capacity;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.partisim.model.broker.BrokerCosts;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.workload.Load;

/** Works out what one load asks of each resource. */
final class Demands {
  private Demands() {}

  static List<Demand> of(Situation situation, List<Load> loads, SmallBatches.Unhurried unhurried) {
    ClusterSpec cluster = situation.scenario().cluster();
    BrokerCosts costs = new BrokerCosts(cluster);
    Flows flows = new Flows(situation, loads, costs, unhurried);
    BrokerDemands brokers = new BrokerDemands(situation, flows, costs);
    List<ProducerDemands> producers = new ArrayList<>();
    flows.produced.forEach(
        (sending, byBroker) -> producers.add(new ProducerDemands(situation, sending, byBroker)));
    Map<String, ConsumerDemands.Setup> setups = new HashMap<>();
    List<ConsumerDemands> consumers = new ArrayList<>();
    for (Flows.Reading reading : flows.read) {
      ConsumerDemands.Setup setup =
          setups.computeIfAbsent(
              reading.group().name(),
              name -> ConsumerDemands.Setup.of(situation.layout(), reading.group()));
      consumers.add(new ConsumerDemands(cluster, setup, reading));
    }
    consumers.forEach(consumer -> consumer.addTo(brokers));
    StorageDemands storage = new StorageDemands(situation, flows);
    storage.addTo(brokers);
    double clientNanos =
        producers.stream().mapToDouble(ProducerDemands::cpuNanos).sum()
            + consumers.stream().mapToDouble(ConsumerDemands::cpuNanos).sum();
    List<Demand> demands = brokers.demands(clientNanos);
    flows.partitions.entrySet().stream()
        .max(Comparator.comparingDouble(log -> log.getValue().lockedNanos))
        .ifPresent(
            log -> {
              String topic =
                  situation.layout().history().topicOf(log.getKey()).family().spec().name();
              demands.add(
                  Demand.ofTime(
                      ResourceId.ofEntry(ResourceKind.PARTITION_LOG, topic),
                      log.getValue().lockedNanos));
            });
    producers.forEach(producer -> demands.addAll(producer.demands(brokers)));
    consumers.forEach(consumer -> demands.addAll(consumer.demands(brokers)));
    demands.addAll(storage.demands());
    demands.addAll(LimitDemands.of(situation, flows));
    return demands;
  }
}
