package org.partisim.model.broker;

import java.util.function.ToDoubleFunction;
import org.partisim.model.profile.DataCost;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.SystemCost;
import org.partisim.model.spec.ClusterSpec;

/** A profile's {@link DataCost}s as a broker pays them: nanoseconds each, or per byte. */
final class BrokerCosts {
  final double brokerSecond;
  final double socketMessage;
  final double networkRequest;
  final double sendfilePartition;
  final double socketByte;
  final double sendByte;
  final double produceRequest;
  final double appendBatch;
  final double appendRecord;
  final double appendByte;
  final double produceParkPartition;
  final double produceCheckPartition;
  final double fetchRequest;
  final double fetchScanPartition;
  final double fetchParkPartition;
  final double fetchCheckPartition;
  final double fetchRereadPartition;
  final double fetchDataPartition;
  final double fetchAdvancePartition;
  final double followerRequest;
  final double followerScanPartition;
  final double followerAppend;
  final double followerByte;
  final double metadataPartition;
  final double serviceSpread;
  final long handoff;

  BrokerCosts(ClusterSpec cluster) {
    Hardware hardware = cluster.hardware();
    ToDoubleFunction<DataCost> cpu = cost -> cluster.cpuNanos(hardware, cost);

    brokerSecond = hardware.cpuNanos(DataCost.BROKER_SECOND);
    networkRequest = hardware.cpuNanos(DataCost.NETWORK_REQUEST);
    sendfilePartition = hardware.cpuNanos(DataCost.SENDFILE_PARTITION);
    handoff = (long) hardware.get(DataCost.THREAD_HANDOFF);
    serviceSpread = Math.min(1, hardware.get(SystemCost.SERVICE_TIME_SPREAD));
    socketByte =
        (cpu.applyAsDouble(DataCost.SOCKET_KIB)
                + (cluster.tls() ? cpu.applyAsDouble(DataCost.TLS_KIB) : 0))
            / 1024;
    // With TLS a broker cannot send straight from the page cache, so it copies the bytes once more.
    sendByte = socketByte + (cluster.tls() ? cpu.applyAsDouble(DataCost.SOCKET_KIB) / 1024 : 0);
    appendByte = cpu.applyAsDouble(DataCost.APPEND_KIB) / 1024;
    followerByte = socketByte + cpu.applyAsDouble(DataCost.FOLLOWER_APPEND_KIB) / 1024;
    socketMessage = cpu.applyAsDouble(DataCost.SOCKET_MESSAGE);
    produceRequest = cpu.applyAsDouble(DataCost.PRODUCE_REQUEST);
    appendBatch = cpu.applyAsDouble(DataCost.APPEND_BATCH);
    appendRecord = cpu.applyAsDouble(DataCost.APPEND_RECORD);
    produceParkPartition = cpu.applyAsDouble(DataCost.PRODUCE_PARK_PARTITION);
    produceCheckPartition = cpu.applyAsDouble(DataCost.PRODUCE_CHECK_PARTITION);
    fetchRequest = cpu.applyAsDouble(DataCost.FETCH_REQUEST);
    fetchScanPartition = cpu.applyAsDouble(DataCost.FETCH_SCAN_PARTITION);
    fetchParkPartition = cpu.applyAsDouble(DataCost.FETCH_PARK_PARTITION);
    fetchCheckPartition = cpu.applyAsDouble(DataCost.FETCH_CHECK_PARTITION);
    fetchRereadPartition = cpu.applyAsDouble(DataCost.FETCH_REREAD_PARTITION);
    fetchDataPartition = cpu.applyAsDouble(DataCost.FETCH_DATA_PARTITION);
    fetchAdvancePartition = cpu.applyAsDouble(DataCost.FETCH_ADVANCE_PARTITION);
    followerRequest = cpu.applyAsDouble(DataCost.FOLLOWER_REQUEST);
    followerScanPartition = cpu.applyAsDouble(DataCost.FOLLOWER_SCAN_PARTITION);
    followerAppend = cpu.applyAsDouble(DataCost.FOLLOWER_APPEND);
    metadataPartition = cpu.applyAsDouble(DataCost.METADATA_PARTITION);
  }

  /** What the serving broker pays for fetch rounds that find nothing, over all their partitions. */
  double emptyRounds(int sessions, int partitions) {
    return sessions * (2 * socketMessage + networkRequest + fetchRequest)
        + partitions * (fetchScanPartition + fetchParkPartition + fetchRereadPartition);
  }
}
