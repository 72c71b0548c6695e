package org.partisim.model.run;

import static org.partisim.core.Time.MILLISECOND;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.partisim.core.LatencyRecorder;
import org.partisim.core.Time;
import org.partisim.model.measure.Meters;
import org.partisim.model.measure.Part;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.TimeStep;
import org.partisim.model.result.TimeStep.Series;
import org.partisim.model.spec.Scenario;

/** Samples the cluster at a round step that gives a run between 60 and 150 of them. */
final class Timeline {
  private static final int MOST_STEPS = 150;

  /** The mean of what a recorder has taken in since it was last asked. */
  private static final class StepMean {
    private final LatencyRecorder recorder;
    private double seenNanos;
    private long seenCount;

    StepMean(LatencyRecorder recorder) {
      this.recorder = recorder;
    }

    private double totalNanos() {
      return recorder.count() == 0 ? 0 : recorder.meanNanos() * recorder.count();
    }

    void reset() {
      seenNanos -= totalNanos();
      seenCount -= recorder.count();
      recorder.reset();
    }

    double takeNanos() {
      double mean =
          recorder.count() == seenCount
              ? Double.NaN
              : (totalNanos() - seenNanos) / (recorder.count() - seenCount);
      seenNanos = totalNanos();
      seenCount = recorder.count();
      return mean;
    }
  }

  private final Environment env;
  private final List<Part> parts;
  private final long stepNanos;
  private final BrokerCounts counts;
  private final StepMean produceLatency;
  private final StepMean endToEndLatency;
  private final List<TimeStep> steps = new ArrayList<>();
  private final DoubleArrayList cpuNanos = new DoubleArrayList();
  private long offered;
  private long produced;
  private long consumed;

  Timeline(Environment env, List<Part> parts) {
    this.env = env;
    this.parts = parts;
    stepNanos = roundStep(env.scenario().durationNanos());
    counts = new BrokerCounts(env);
    produceLatency = new StepMean(env.meters().produceLatency);
    endToEndLatency = new StepMean(env.meters().endToEndLatency);
    env.simulation().after(stepNanos, this::sample);
  }

  private static long roundStep(long durationNanos) {
    for (long decade = 1; ; decade *= 10) {
      for (long step : new long[] {decade, 2 * decade, 5 * decade}) {
        if (durationNanos / step <= MOST_STEPS) {
          return step;
        }
      }
    }
  }

  /**
   * Whether a latency says more than the scenario's resolution does. Coarse timing adds up to a
   * step at the producer and another at the consumer.
   */
  static boolean isResolved(Scenario scenario, double nanos) {
    return nanos >= 3.0 * scenario.resolutionNanos();
  }

  /** Empties the run's latency recorders at the end of warm-up, without losing a step's records. */
  void resetLatencies() {
    produceLatency.reset();
    endToEndLatency.reset();
  }

  private void sample() {
    env.simulation().after(stepNanos, this::sample);
    parts.forEach(Part::catchUp);
    Meters meters = env.meters();
    double seconds = Time.toSeconds(stepNanos);
    Map<Series, Double> values = new EnumMap<>(Series.class);
    if (!env.scenario().producers().isEmpty()) {
      values.put(Series.OFFERED_RECORDS_PER_S, (meters.offeredRecords - offered) / seconds);
      values.put(Series.PRODUCED_RECORDS_PER_S, (meters.producedRecords - produced) / seconds);
    }
    if (!env.scenario().groups().isEmpty()) {
      values.put(Series.CONSUMED_RECORDS_PER_S, (meters.consumedRecords - consumed) / seconds);
    }
    putLatency(
        values,
        Series.PRODUCE_LATENCY_MAX_MS,
        meters.producedRecords > produced ? (double) meters.stepLongestProduceNanos : Double.NaN);
    putLatency(values, Series.PRODUCE_LATENCY_MEAN_MS, produceLatency.takeNanos());
    putLatency(values, Series.END_TO_END_LATENCY_MEAN_MS, endToEndLatency.takeNanos());
    values.put(Series.BROKER_CPU_UTILISATION, busiestCpu());
    offered = meters.offeredRecords;
    produced = meters.producedRecords;
    consumed = meters.consumedRecords;
    meters.stepLongestProduceNanos = 0;
    parts.forEach(part -> part.sample(values));
    steps.add(
        new TimeStep(
            Time.toSeconds(env.now()),
            values,
            IntStream.range(0, env.brokers().size()).mapToObj(counts::leaders).toList()));
  }

  private void putLatency(Map<Series, Double> values, Series series, double nanos) {
    if (isResolved(env.scenario(), nanos)) {
      values.put(series, nanos / MILLISECOND);
    }
  }

  private double busiestCpu() {
    cpuNanos.size(env.brokers().size());
    double busiest = 0;
    for (BrokerProcess broker : env.brokers()) {
      double busy = broker.node().host().cores().busyNanos();
      busiest = Math.max(busiest, busy - cpuNanos.set(broker.id(), busy));
    }
    return Math.min(1, busiest / stepNanos);
  }

  List<TimeStep> steps() {
    return steps;
  }

  BrokerCounts counts() {
    return counts;
  }
}
