package org.partisim.model.capacity;

import static org.partisim.core.Time.SECOND;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.workload.Load;

/** Works out what one load asks of each resource. */
final class Demands {
  private final Situation situation;
  private final ClusterSpec cluster;
  private final Flows flows;
  private final List<Demand> demands = new ArrayList<>();

  private Demands(Situation situation, List<Load> loads) {
    this.situation = situation;
    cluster = situation.scenario().cluster();
    flows = new Flows(situation, loads);
  }

  static List<Demand> of(Situation situation, List<Load> loads) {
    Demands all = new Demands(situation, loads);
    all.brokers();
    all.flows.read.forEach(all::consumer);
    return all.demands;
  }

  private void brokers() {
    List<Throughput> in = Stream.generate(Throughput::new).limit(situation.brokers()).toList();
    List<Throughput> out = Stream.generate(Throughput::new).limit(situation.brokers()).toList();
    flows
        .produced
        .values()
        .forEach(byLeader -> byLeader.forEach((leader, flow) -> in.get(leader).addLoad(flow, 1)));
    for (int follower = 0; follower < situation.brokers(); follower++) {
      for (Map.Entry<Integer, Throughput> from : flows.copied.get(follower).entrySet()) {
        in.get(follower).addLoad(from.getValue(), 1);
        out.get(from.getKey()).addLoad(from.getValue(), 1);
      }
    }
    flows.read.forEach(
        reading -> reading.byBroker().forEach((broker, flow) -> out.get(broker).addLoad(flow, 1)));
    Hardware machine = RentedDisk.fastest(cluster.hardware());
    bytes(ResourceKind.BROKER_DISK, in, machine.get(Machine.DISK_WRITE));
    if (!cluster.sharedHost()) {
      bytes(ResourceKind.BROKER_NETWORK_IN, in, machine.get(Machine.NETWORK));
      bytes(ResourceKind.BROKER_NETWORK_OUT, out, machine.get(Machine.NETWORK));
    }
  }

  private void bytes(ResourceKind kind, List<Throughput> byBroker, double bytesPerSecond) {
    double all = byBroker.stream().mapToDouble(flow -> flow.bytes).sum();
    if (cluster.sharedHost()) {
      demands.add(
          new Demand(ResourceId.ofServer(kind, ""), all / bytesPerSecond, all / bytesPerSecond));
      return;
    }
    double even = all / Math.max(1, byBroker.stream().filter(flow -> flow.bytes > 0).count());
    for (int broker = 0; broker < byBroker.size(); broker++) {
      Throughput flow = byBroker.get(broker);
      demands.add(
          new Demand(
              ResourceId.ofServer(kind, "broker-" + (broker + 1)),
              flow.bytes / bytesPerSecond,
              Math.max(flow.pinnedBytes, Math.min(flow.bytes, even)) / bytesPerSecond));
    }
  }

  private void consumer(Flows.Reading reading) {
    double records = reading.byBroker().values().stream().mapToDouble(flow -> flow.records).sum();
    double processing = records * reading.group().processingNanos() / SECOND;
    demands.add(
        new Demand(
            new ResourceId(
                ResourceKind.POLL_THREAD, reading.group().name(), reading.reader().name(), ""),
            processing,
            processing));
  }
}
