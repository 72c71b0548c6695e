package org.partisim.model.broker;

import org.partisim.model.profile.DataCost;
import org.partisim.model.profile.Hardware;
import org.partisim.model.spec.ClusterSpec;

/** A profile's {@link DataCost}s as a broker pays them: nanoseconds each, or per byte. */
final class BrokerCosts {
  final double brokerSecond;
  final double socketMessage;
  final double socketByte;
  final long handoff;
  final double produceRequest;
  final double appendBatch;
  final double appendRecord;
  final double appendByte;
  final double fetchRequest;
  final double fetchScanPartition;
  final double fetchParkPartition;
  final double fetchCheckPartition;
  final double fetchDataPartition;
  final double followerScanPartition;
  final double followerAppend;
  final double metadataPartition;

  BrokerCosts(ClusterSpec cluster) {
    Hardware hardware = cluster.hardware();
    brokerSecond = hardware.cpuNanos(DataCost.BROKER_SECOND);
    socketMessage = hardware.cpuNanos(DataCost.SOCKET_MESSAGE);
    socketByte = DataCost.socketNanosPerByte(hardware, cluster.tls());
    handoff = (long) hardware.get(DataCost.THREAD_HANDOFF);
    produceRequest = hardware.cpuNanos(DataCost.PRODUCE_REQUEST);
    appendBatch = hardware.cpuNanos(DataCost.APPEND_BATCH);
    appendRecord = hardware.cpuNanos(DataCost.APPEND_RECORD);
    appendByte = hardware.cpuNanos(DataCost.APPEND_KIB) / 1024;
    fetchRequest = hardware.cpuNanos(DataCost.FETCH_REQUEST);
    fetchScanPartition = hardware.cpuNanos(DataCost.FETCH_SCAN_PARTITION);
    fetchParkPartition = hardware.cpuNanos(DataCost.FETCH_PARK_PARTITION);
    fetchCheckPartition = hardware.cpuNanos(DataCost.FETCH_CHECK_PARTITION);
    fetchDataPartition = hardware.cpuNanos(DataCost.FETCH_DATA_PARTITION);
    followerScanPartition = hardware.cpuNanos(DataCost.FOLLOWER_SCAN_PARTITION);
    followerAppend = hardware.cpuNanos(DataCost.FOLLOWER_APPEND);
    metadataPartition = hardware.cpuNanos(DataCost.METADATA_PARTITION);
  }

  /** What the serving broker pays for fetch rounds that find nothing, over all their partitions. */
  double emptyRounds(int sessions, int partitions) {
    return sessions * (2 * socketMessage + fetchRequest)
        + partitions * (2 * fetchScanPartition + fetchParkPartition);
  }
}
