package org.partisim.experiments.calibrate;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.Config;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.RecordSize;
import org.partisim.model.spec.Scenario;

/**
 * What one benchmarking producer did: it sent keyless records evenly, up to a limit.
 *
 * @param limit in records per second; infinite for none
 */
record ProducerRun(String topic, double limit, long recordBytes, Config config) {
  /** A run that fell this far short of its limit was going as fast as it could. */
  private static final double SATURATED = 0.9;

  /** The producer that reproduces the run, on the machine and with the name of another. */
  ProducerSpec producer(ProducerSpec like, double recordsPerSecond) {
    return new ProducerSpec(
        like.name(),
        topic,
        1,
        wasSaturated(recordsPerSecond) ? Rate.max() : new Rate.Constant(limit),
        false,
        RecordSize.fixed((double) recordBytes),
        Keys.NONE,
        like.keyBytes(),
        like.compressionRatio(),
        Client.JAVA,
        like.hardware(),
        like.roundTripNanos(),
        config);
  }

  private boolean wasSaturated(double recordsPerSecond) {
    return recordsPerSecond < SATURATED * limit;
  }

  /**
   * The figures that say something about the machines. A rate that merely met its limit doesn't.
   */
  List<Measurement> measurements(
      String label, List<Scenario> runs, double recordsPerSecond, Map<Metric, Double> latencies) {
    Map<Metric, Double> values = new TreeMap<>(latencies);
    if (wasSaturated(recordsPerSecond)) {
      values.put(Metric.PRODUCED_RECORDS_PER_S, recordsPerSecond);
    }
    return values.entrySet().stream()
        .filter(value -> value.getValue() > 0)
        .map(value -> new Measurement(label, runs, value.getKey(), value.getValue(), false))
        .toList();
  }
}
