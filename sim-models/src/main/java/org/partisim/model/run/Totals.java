package org.partisim.model.run;

import org.partisim.model.measure.Meters;
import org.partisim.model.protocol.Environment;

/** The running totals at one moment. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Totals(
    long atNanos,
    long offered,
    long produced,
    double valueBytes,
    long consumed,
    long batches,
    long batchBytes,
    long requests,
    long crossZoneBytes,
    long brokerCpuNanos,
    double[] busyNanos) {

  static Totals of(Environment env) {
    Meters meters = env.meters();
    return new Totals(
        env.now(),
        meters.offeredRecords,
        meters.producedRecords,
        meters.producedValueBytes,
        meters.consumedRecords,
        meters.sentBatches,
        meters.sentBatchBytes,
        meters.produceRequests,
        env.network().crossZoneBytes(),
        env.brokers().stream().mapToLong(broker -> broker.node().cpu().usedNanos()).sum(),
        meters.gauges().stream().mapToDouble(gauge -> gauge.resource().busyNanos()).toArray());
  }

  /** A gauge's busy share from then until now. One that was added since started at zero. */
  double utilisationSince(Totals earlier, int gauge) {
    double before = gauge < earlier.busyNanos.length ? earlier.busyNanos[gauge] : 0;
    return Math.max(0, Math.min(1, (busyNanos[gauge] - before) / (atNanos - earlier.atNanos)));
  }
}
