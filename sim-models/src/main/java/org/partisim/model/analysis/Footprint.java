package org.partisim.model.analysis;

import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.profile.FootprintCost;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

/** Reports what the fullest broker holds for its partitions, and any limit that it is past. */
final class Footprint implements Instrument {
  /** A segment's offset index and time index. */
  private static final int MAPS_PER_SEGMENT = 2;

  private final Cluster cluster;
  private final IntUnaryOperator segmentsOf;

  Footprint(Cluster cluster, IntUnaryOperator segmentsOf) {
    this.cluster = cluster;
    this.segmentsOf = segmentsOf;
  }

  @Override
  public void finish(Findings findings) {
    History history = cluster.history();

    int brokers = cluster.brokers().all().size();
    long[] replicas = new long[brokers];
    long[] segments = new long[brokers];
    for (int partition = 0; partition < history.partitionCount(); partition++) {
      PartitionState state = history.stateAt(partition, history.end());
      if (state != null) {

        for (int broker : state.replicas()) {
          replicas[broker]++;
          segments[broker] += segmentsOf.applyAsInt(partition);
        }
      }
    }
    int[] members =
        IntStream.range(0, brokers)
            .filter(
                broker ->
                    replicas[broker] > 0 || cluster.brokers().all().get(broker).node().isRunning())
            .toArray();
    findings.report(
        Metric.METADATA_RESPONSE_BYTES, (double) MetadataSize.of(history, cluster.spec(), members));

    Hardware hardware = cluster.spec().hardware();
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
    findings.report(Metric.BROKER_HEAP_MB, heap / 1e6);
    findings.report(Metric.BROKER_OPEN_FILES, files);
    findings.report(Metric.BROKER_MEMORY_MAPS, maps);
    checkLimit(findings, Machine.MEMORY, heap);
    checkLimit(findings, Machine.MAX_OPEN_FILES, files);
    checkLimit(findings, Machine.MAX_MAP_COUNT, maps);
  }

  private double most(IntToDoubleFunction ofBroker) {
    return IntStream.range(0, cluster.brokers().all().size())
        .mapToDouble(ofBroker)
        .max()
        .orElseThrow();
  }

  /** At most one from each client, and one each way per fetcher and other broker. */
  private long connections(int brokers, long replicas) {
    Scenario scenario = cluster.scenario();
    long fetchers =
        (long) (brokers - 1) * cluster.spec().settings().integer(Setting.NUM_REPLICA_FETCHERS);
    return 2 * Math.min(fetchers, replicas)
        + scenario.producers().stream().mapToLong(ProducerSpec::count).sum()
        + scenario.groups().stream().mapToLong(GroupSpec::consumers).sum();
  }

  private void checkLimit(Findings findings, Machine limit, double needed) {
    double allowed = cluster.spec().hardware().get(limit);
    if (needed > allowed) {
      findings.report(Metric.LIMIT_EXCEEDED, 1);
      findings.notice(new Notice.LimitExceeded(limit, needed, allowed));
    }
  }
}
