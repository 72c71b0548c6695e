package org.partisim.model.client.consumer;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.partisim.model.client.ClientContext;
import org.partisim.model.profile.DataCost;
import org.partisim.model.profile.Hardware;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.workload.Batching;
import org.partisim.model.workload.Inflow;

/** A profile's {@link DataCost}s as a consumer pays them, in nanoseconds. */
public final class FetchCosts {
  /** A request's cost is for its response too. */
  final double request;

  final double fetchedByte;
  final double record;
  final double scanPartition;
  final double pollPartition;
  final double dataPartition;

  /** The mean record of the group's topics, before compression. */
  final double recordBytes;

  FetchCosts(ClientContext context, GroupSpec group) {
    Hardware machine = context.machine(group.hardware());
    boolean java = group.client() == Client.JAVA;
    ToDoubleFunction<DataCost> cpu = cost -> context.cluster().cpuNanos(machine, cost);
    List<Batching> written =
        context.workload().producers().stream()
            .filter(producer -> group.topics().contains(producer.topic()))
            .map(context.workload()::batching)
            .toList();
    recordBytes =
        written.stream()
            .mapToDouble(Batching::recordBytes)
            .average()
            .orElse(Inflow.UNKNOWN_RECORD_BYTES);
    request = cpu.applyAsDouble(DataCost.POLL_REQUEST);
    fetchedByte =
        (cpu.applyAsDouble(DataCost.POLL_KIB)
                + (context.cluster().tls() ? cpu.applyAsDouble(DataCost.TLS_KIB) : 0))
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
