package org.partisim.model.client.producer;

import java.util.function.ToDoubleFunction;
import org.partisim.model.profile.DataCost;
import org.partisim.model.profile.Hardware;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Codec;
import org.partisim.model.spec.ProducerConfig;
import org.partisim.model.workload.Batching;

/** A profile's {@link DataCost}s as one producer pays them, in nanoseconds. */
public final class ProducerCosts {
  /** On the application's thread. Java compresses there, and librdkafka as it sends. */
  public final double appendRecord;

  public final double appendBatch;

  /** On a thread that sends. A request's cost is for its response too. */
  public final double request;

  public final double sendByte;
  public final double sendRecord;
  public final double sendBatch;
  public final double acknowledgeRecord;
  public final double drainPartition;
  public final double pass;
  public final double scanPartition;

  public ProducerCosts(
      Hardware machine, ProducerConfig config, Batching batching, ClusterSpec cluster) {
    ToDoubleFunction<DataCost> cpu = cost -> cluster.cpuNanos(machine, cost);
    Codec.Cost codec = batching.sentWith().toCompress(machine);
    double recordKib = batching.recordBytes() / 1024.0;
    double compressRecord = batching.recordBytes() * codec.byteNanos();
    double copyRecord = recordKib * cpu.applyAsDouble(DataCost.SEND_KIB);
    double tlsKib = cluster.tls() ? cpu.applyAsDouble(DataCost.TLS_KIB) : 0;

    if (config.isJava()) {
      appendRecord =
          Math.max(
              1,
              cpu.applyAsDouble(DataCost.SEND_RECORD)
                  + (config.hashesKeys() ? cpu.applyAsDouble(DataCost.SEND_KEY) : 0)
                  + copyRecord
                  + compressRecord);
      appendBatch = cpu.applyAsDouble(DataCost.SEND_BATCH) + codec.batchNanos();
      request = cpu.applyAsDouble(DataCost.SENDER_REQUEST);
      sendByte = (cpu.applyAsDouble(DataCost.SENDER_KIB) + tlsKib) / 1024;
      sendRecord = 0;
      sendBatch = cpu.applyAsDouble(DataCost.SENDER_BATCH);
      acknowledgeRecord = cpu.applyAsDouble(DataCost.ACKNOWLEDGE_RECORD);
      drainPartition = cpu.applyAsDouble(DataCost.SENDER_DRAIN_PARTITION);
      pass = cpu.applyAsDouble(DataCost.SENDER_PASS);
      scanPartition = cpu.applyAsDouble(DataCost.SENDER_SCAN_PARTITION);
    } else {
      double contention = cluster.brokers() * cpu.applyAsDouble(DataCost.LIBRDKAFKA_CONTENTION);
      appendRecord =
          Math.max(1, cpu.applyAsDouble(DataCost.LIBRDKAFKA_RECORD) + contention + copyRecord);
      appendBatch = 0;
      request = cpu.applyAsDouble(DataCost.LIBRDKAFKA_REQUEST);
      sendByte = (cpu.applyAsDouble(DataCost.LIBRDKAFKA_KIB) + tlsKib) / 1024;
      sendRecord = cpu.applyAsDouble(DataCost.LIBRDKAFKA_SEND_RECORD) + compressRecord;
      sendBatch = codec.batchNanos();
      acknowledgeRecord = 0;
      drainPartition = cpu.applyAsDouble(DataCost.LIBRDKAFKA_SCAN_PARTITION);
      pass = 0;
      scanPartition = 0;
    }
  }
}
