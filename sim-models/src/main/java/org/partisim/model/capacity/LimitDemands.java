package org.partisim.model.capacity;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.partisim.model.protocol.ClientQuota;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Setting;

/** Holds the traffic against the limits that settings put on clients: quotas and record locks. */
final class LimitDemands {
  private LimitDemands() {}

  static List<Demand> of(Situation situation, Flows flows) {
    List<Demand> demands = new ArrayList<>();
    flows.produced.forEach(
        (sending, byBroker) ->
            addQuota(
                demands,
                ClientQuota.ofProducers(
                    sending.load.producer().name(), sending.load.producer().quota()),
                byBroker,
                sending::sentBytes));
    for (GroupSpec group : situation.scenario().groups()) {
      if (group.quota() > 0) {
        addQuota(
            demands,
            ClientQuota.ofGroup(group.name(), group.quota()),
            readByBroker(flows, group),
            flow -> flow.bytes);
      }
      if (group.isShare()) {
        demands.add(recordLocks(situation, flows, group));
      }
    }
    return demands;
  }

  private static Map<Integer, Throughput> readByBroker(Flows flows, GroupSpec group) {
    Map<Integer, Throughput> sums = new TreeMap<>();
    for (Flows.Reading reading : flows.read) {
      if (reading.group().name().equals(group.name())) {
        reading.byBroker().forEach((broker, flow) -> Flows.at(sums, broker).addLoad(flow, 1));
      }
    }
    return sums;
  }

  private static void addQuota(
      List<Demand> demands,
      ClientQuota quota,
      Map<Integer, Throughput> byBroker,
      ToDoubleFunction<Throughput> bytes) {
    if (quota.bytesPerSecond() == 0) {
      return;
    }

    double even =
        byBroker.values().stream().mapToDouble(flow -> flow.leastBytes).average().orElse(0);
    byBroker.forEach(
        (broker, flow) -> {
          double load = bytes.applyAsDouble(flow) / quota.bytesPerSecond();
          double certain = flow.certainBytes(even) / flow.bytes;
          demands.add(new Demand(quota.on(BrokerDemands.name(broker)), load, load * certain));
        });
  }

  /**
   * Once a partition has a backlog, each member takes a whole poll of it at a time. Its locks then
   * keep only so many members at work, however many there are.
   */
  private static Demand recordLocks(Situation situation, Flows flows, GroupSpec group) {
    GroupConfig config = GroupConfig.of(situation.scenario().cluster(), group);
    double poll = config.consumer().integer(Setting.MAX_POLL_RECORDS);
    double highest = 0;
    for (Map.Entry<Integer, Throughput> partition : flows.partitions.entrySet()) {
      String topic =
          situation.layout().history().topicOf(partition.getKey()).family().spec().name();
      if (group.topics().contains(topic)) {
        Throughput flow = partition.getValue();
        double atWork =
            Math.ceil(config.recordLocks() / Math.max(poll, flow.records / flow.batches));
        highest = Math.max(highest, flow.records * group.processingNanos() / atWork);
      }
    }
    return Demand.ofTime(ResourceId.ofEntry(ResourceKind.RECORD_LOCKS, group.name()), highest);
  }
}
