package org.partisim.model.client.consumer;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.partisim.model.profile.DataCost;
import org.partisim.model.profile.Hardware;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.workload.Batching;
import org.partisim.model.workload.Inflow;
import org.partisim.model.workload.Workload;

/** A profile's {@link DataCost}s as a consumer pays them, in nanoseconds. */
public final class FetchCosts {
  /** A request's cost is for its response too. */
  public final double request;

  public final double fetchedByte;
  public final double record;
  public final double scanPartition;
  public final double pollPartition;
  public final double dataPartition;

  /** The mean record of the group's topics, before compression. */
  public final double recordBytes;

  public FetchCosts(ClusterSpec cluster, Hardware machine, Workload workload, GroupSpec group) {
    boolean java = group.client() == Client.JAVA;
    ToDoubleFunction<DataCost> cpu = cost -> cluster.cpuNanos(machine, cost);
    List<Batching> written =
        workload.producers().stream()
            .filter(producer -> group.topics().contains(producer.topic()))
            .map(workload::batching)
            .toList();
    recordBytes =
        written.stream()
            .mapToDouble(Batching::recordBytes)
            .average()
            .orElse(Inflow.UNKNOWN_RECORD_BYTES);
    request = cpu.applyAsDouble(DataCost.POLL_REQUEST);
    fetchedByte =
        (cpu.applyAsDouble(DataCost.POLL_KIB)
                + (cluster.tls() ? cpu.applyAsDouble(DataCost.TLS_KIB) : 0))
            / 1024;
    record =
        cpu.applyAsDouble(DataCost.POLL_RECORD)
            + written.stream()
                .mapToDouble(
                    batching ->
                        batching.recordBytes()
                            * batching.storedWith().toDecompress(machine).byteNanos())
                .average()
                .orElse(0);
    scanPartition = cpu.applyAsDouble(DataCost.POLL_SCAN_PARTITION);
    pollPartition = java ? cpu.applyAsDouble(DataCost.POLL_CALL_PARTITION) : 0;
    dataPartition =
        cpu.applyAsDouble(DataCost.POLL_DATA_PARTITION)
            + written.stream()
                .mapToDouble(batching -> batching.storedWith().toDecompress(machine).batchNanos())
                .average()
                .orElse(0);
  }
}
