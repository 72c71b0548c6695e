package org.partisim.experiments.calibrate;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Config;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

/**
 * What one benchmarking producer did: it sent keyless records evenly, up to a limit.
 *
 * @param limit in records per second; infinite for none
 */
record ProducerRun(String topic, double limit, long recordBytes, Config config) {
  /** A run that fell this far short of its limit was going as fast as it could. */
  static final double SATURATED = 0.9;

  /**
   * A producer that the brokers hold back has a full buffer. With less than this share, they
   * didn't.
   */
  private static final double NEARLY_EMPTY = 0.1;

  private static final long DEFAULT_BUFFER_BYTES = 32 << 20;

  /**
   * What the run achieved.
   *
   * @param typicalMs a record's mean or median time from send to acknowledgement
   */
  record Outcome(double recordsPerSecond, double typicalMs, Map<Metric, Double> latencies) {}

  /**
   * The figures that say something about the machines. A rate that merely met its limit doesn't. A
   * run that its own client limited is only held against the fit, at the rate that it reached.
   *
   * @param like supplies the name and the machine of the producer in the scenarios
   */
  List<Measurement> measurements(
      String label,
      List<Scenario> runs,
      ProducerSpec like,
      double compressionRatio,
      Outcome outcome,
      Consumer<String> warnings) {
    boolean fellShort = outcome.recordsPerSecond < SATURATED * limit;
    // On a shared host, a client that is short of CPU says as much of the brokers' CPU.
    boolean clientBound =
        fellShort
            && !runs.get(0).cluster().sharedHost()
            && waitingBytes(outcome) < NEARLY_EMPTY * bufferBytes();
    Map<Metric, Double> values = new TreeMap<>(outcome.latencies);
    Rate rate = new Rate.Constant(fellShort ? outcome.recordsPerSecond : limit);
    if (clientBound) {
      warnings.accept(
          "in %s the client was the limit, not the brokers: only %s KB of its %s KB buffer awaited an answer. The brokers' figures are not fitted to it"
              .formatted(
                  label,
                  Numbers.whole(waitingBytes(outcome) / 1e3),
                  Numbers.whole(bufferBytes() / 1e3)));
    } else if (fellShort) {
      rate = Rate.max();
      values.put(Metric.PRODUCED_RECORDS_PER_S, outcome.recordsPerSecond);
    }
    ProducerSpec producer =
        ProducerSpec.of(like.name(), topic, rate, (int) recordBytes)
            .withPoisson(false)
            .withCompressionRatio(compressionRatio)
            .withHardware(like.hardware())
            .withRoundTripNanos(like.roundTripNanos())
            .withConfig(config);
    return Measurement.of(
        label, runs.stream().map(run -> run.withProducers(producer)).toList(), values, clientBound);
  }

  /** By Little's law. */
  private double waitingBytes(Outcome outcome) {
    return outcome.recordsPerSecond * outcome.typicalMs / 1000 * (double) recordBytes;
  }

  private double bufferBytes() {
    String stated = config.values().get(Setting.BUFFER_MEMORY);
    return stated == null ? DEFAULT_BUFFER_BYTES : Double.parseDouble(stated);
  }
}
