package org.partisim.model.client.consumer;

import org.partisim.model.client.ClientContext;
import org.partisim.model.profile.DataCost;
import org.partisim.model.profile.Hardware;
import org.partisim.model.spec.Compression;
import org.partisim.model.spec.GroupSpec;

/** A profile's {@link DataCost}s as a consumer pays them, in nanoseconds. */
final class FetchCosts {
  final double socketMessage;
  final double fetchedByte;
  final double record;
  final double scanPartition;
  final double dataPartition;

  FetchCosts(ClientContext context, GroupSpec group, Hardware hardware) {
    double decompress =
        context.workload().producers().stream()
            .filter(producer -> group.topics().contains(producer.topic()))
            .mapToDouble(producer -> Compression.of(producer).decompressNanosPerByte(hardware))
            .average()
            .orElse(0);
    socketMessage = hardware.cpuNanos(DataCost.SOCKET_MESSAGE);
    fetchedByte = DataCost.socketNanosPerByte(hardware, context.cluster().tls()) + decompress;
    record = hardware.cpuNanos(DataCost.POLL_RECORD);
    scanPartition = hardware.cpuNanos(DataCost.POLL_SCAN_PARTITION);
    dataPartition = hardware.cpuNanos(DataCost.POLL_DATA_PARTITION);
  }
}
