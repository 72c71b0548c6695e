package org.partisim.model.broker;

import java.util.function.ToDoubleFunction;
import org.partisim.model.profile.DataCost;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.SystemCost;
import org.partisim.model.spec.ClusterSpec;

/** A profile's {@link DataCost}s as a broker pays them: nanoseconds each, or per byte. */
public final class BrokerCosts {
  public final double brokerSecond;
  public final double socketMessage;
  public final double networkRequest;
  public final double sendfilePartition;
  public final double socketByte;
  public final double sendByte;
  public final double produceRequest;
  public final double appendBatch;
  public final double appendRecord;
  public final double appendByte;
  public final double produceParkPartition;
  public final double produceCheckPartition;
  public final double fetchRequest;
  public final double fetchScanPartition;
  public final double fetchParkPartition;
  public final double fetchCheckPartition;
  public final double fetchRereadPartition;
  public final double fetchDataPartition;
  public final double fetchAdvancePartition;
  public final double followerRequest;
  public final double followerScanPartition;
  public final double followerAppend;
  public final double followerByte;
  public final double metadataPartition;
  public final double serviceSpread;
  public final long handoff;

  public BrokerCosts(ClusterSpec cluster) {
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
  public double emptyRounds(int sessions, int partitions) {
    return sessions * (2 * socketMessage + networkRequest + fetchRequest)
        + partitions * (fetchScanPartition + fetchParkPartition + fetchRereadPartition);
  }
}
