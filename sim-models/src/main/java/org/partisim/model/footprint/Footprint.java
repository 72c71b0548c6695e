package org.partisim.model.footprint;

import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.partisim.model.capacity.Storage;
import org.partisim.model.measure.Findings;
import org.partisim.model.measure.Part;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.profile.FootprintCost;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

/** Reports what the fullest broker holds for its partitions, and any limit that it is past. */
public final class Footprint implements Part {
  /** A segment's offset index and time index. */
  private static final int MAPS_PER_SEGMENT = 2;

  private final Environment env;
  private final Supplier<Storage> storageAtEnd;

  public Footprint(Environment env, Supplier<Storage> storageAtEnd) {
    this.env = env;
    this.storageAtEnd = storageAtEnd;
  }

  @Override
  public void finish(Findings findings) {
    History history = env.history();
    Storage storage = storageAtEnd.get();
    int brokers = env.brokers().size();
    long[] replicas = new long[brokers];
    long[] segments = new long[brokers];
    for (int partition = 0; partition < history.partitionCount(); partition++) {
      PartitionState state = history.stateAt(partition, history.end());
      if (state != null) {

        for (int broker : state.replicas()) {
          replicas[broker]++;
          segments[broker] += storage.segments(partition);
        }
      }
    }
    int[] members =
        IntStream.range(0, brokers)
            .filter(broker -> replicas[broker] > 0 || env.brokers().get(broker).node().isRunning())
            .toArray();
    findings.max(
        Metric.METADATA_RESPONSE_BYTES, (double) MetadataSize.of(history, env.cluster(), members));

    Hardware hardware = env.cluster().hardware();
    double heap =
        most(
            broker ->
                hardware.get(FootprintCost.BASE_HEAP)
                    + hardware.get(FootprintCost.METADATA_HEAP) * history.partitionCount()
                    + hardware.get(FootprintCost.REPLICA_HEAP) * replicas[broker]
                    + hardware.get(FootprintCost.SEGMENT_HEAP)
                        * (segments[broker] - replicas[broker]));
    double files =
        most(
            broker ->
                hardware.get(FootprintCost.BASE_OPEN_FILES)
                    + segments[broker]
                    + connections(members.length, replicas[broker]));
    double maps =
        most(
            broker ->
                hardware.get(FootprintCost.BASE_MEMORY_MAPS) + MAPS_PER_SEGMENT * segments[broker]);
    findings.max(Metric.BROKER_HEAP_MB, heap / 1e6);
    findings.max(Metric.BROKER_OPEN_FILES, files);
    findings.max(Metric.BROKER_MEMORY_MAPS, maps);
    checkLimit(findings, Machine.MEMORY, heap, 1e6, "MB of heap");
    checkLimit(findings, Machine.MAX_OPEN_FILES, files, 1, "open files");
    checkLimit(findings, Machine.MAX_MAP_COUNT, maps, 1, "memory maps");
  }

  private double most(IntToDoubleFunction ofBroker) {
    return IntStream.range(0, env.brokers().size()).mapToDouble(ofBroker).max().orElseThrow();
  }

  /** At most one from each client, and one each way per fetcher and other broker. */
  private long connections(int brokers, long replicas) {
    Scenario scenario = env.scenario();
    long fetchers =
        (long) (brokers - 1) * env.cluster().settings().integer(Setting.NUM_REPLICA_FETCHERS);
    return 2 * Math.min(fetchers, replicas)
        + scenario.producers().stream().mapToLong(ProducerSpec::count).sum()
        + scenario.groups().stream().mapToLong(GroupSpec::consumers).sum();
  }

  private void checkLimit(
      Findings findings, Machine limit, double needed, double unit, String what) {
    double allowed = env.cluster().hardware().get(limit);
    if (needed > allowed) {
      findings.max(Metric.LIMIT_EXCEEDED, 1);
      findings.notice(
          String.format(
              Locale.ROOT,
              "a broker would fail: it needs %,.0f %s, and its %s is %,.0f",
              needed / unit,
              what,
              limit.key(),
              allowed / unit));
    }
  }
}
