package org.partisim.model.capacity;

import static org.partisim.core.Time.SECOND;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;
import org.partisim.model.workload.Compaction;
import org.partisim.model.workload.Retention;

/** Works out what compacted and tiered topics ask of each broker's log cleaner and uploads. */
final class StorageDemands {
  /** What one broker does each second for such topics. */
  static final class Chores {
    double cleanerReadBytes;
    double cleanerWrittenBytes;
    double cleanerNanos;
    double uploadedBytes;
  }

  private final ClusterSpec cluster;
  private final Map<Integer, Chores> brokers = new TreeMap<>();

  StorageDemands(Situation situation, Flows flows) {
    cluster = situation.scenario().cluster();
    flows.partitions.forEach(
        (id, flow) ->
            add(
                situation.layout().history().topicOf(id).family().retention(),
                flows.holders(id),
                flow.bytes));
  }

  /** Only the leader uploads, while every replica is cleaned by its own broker. */
  private void add(Retention retention, IntList holders, double bytes) {
    Compaction compaction = retention.compaction();
    if (retention.isTiered()) {
      of(holders.getInt(0)).uploadedBytes += bytes;
    } else if (compaction != null) {
      double written = compaction.writtenPerByte(bytes, retention.segmentBytes(bytes));
      double readBytes = bytes * Compaction.readPerByte(written);
      for (int broker : holders) {
        Chores chores = of(broker);
        chores.cleanerReadBytes += readBytes;
        chores.cleanerWrittenBytes += bytes * written;
        chores.cleanerNanos += readBytes * compaction.nanosPerByteRead(cluster.hardware());
      }
    }
  }

  private Chores of(int broker) {
    return brokers.computeIfAbsent(broker, unused -> new Chores());
  }

  /** Tells the brokers what this asks of their hardware. */
  void addTo(BrokerDemands hardware) {
    brokers.forEach(hardware::addChores);
  }

  /** A cleaner that falls behind gains more from each pass, so its load is never certain. */
  List<Demand> demands() {
    Settings settings = cluster.settings();
    List<Demand> demands = new ArrayList<>();
    brokers.forEach(
        (broker, chores) -> {
          String name = BrokerDemands.name(broker);
          double uploads = chores.uploadedBytes / Retention.mostUploadedPerSecond(cluster);
          demands.add(
              new Demand(ResourceId.ofServer(ResourceKind.REMOTE_UPLOADS, name), uploads, uploads));
          demands.add(
              Demand.estimate(
                  ResourceId.ofServer(ResourceKind.LOG_CLEANER, name),
                  Math.max(
                      chores.cleanerNanos / SECOND / settings.integer(Setting.CLEANER_THREADS),
                      (chores.cleanerReadBytes + chores.cleanerWrittenBytes)
                          / settings.decimal(Setting.CLEANER_BYTES_PER_SECOND))));
        });
    return demands;
  }
}
