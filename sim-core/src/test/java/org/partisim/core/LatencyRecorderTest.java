package org.partisim.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LatencyRecorderTest {
  private final LatencyRecorder recorder = new LatencyRecorder();

  @ParameterizedTest
  @CsvSource({"1, 100000", "30, 2000", "2000, 100", "100000, 20"})
  void agreesWithTheExactDistribution(int batchCount, int largestBatch) {
    RandomStream random = new RandomStream(3);
    List<Batch> batches = new ArrayList<>();
    for (int i = 0; i < batchCount; i++) {
      long shortest = (long) (Time.MILLISECOND * Math.exp(random.gaussian()));
      long longest = shortest + 1 + (long) (20 * Time.MILLISECOND * random.exponential());
      int count = largestBatch / 2 + random.nextInt(largestBatch / 2);
      batches.add(new Batch(shortest, longest, count));
      recorder.record(shortest, longest, count);
    }
    long total = batches.stream().mapToLong(Batch::count).sum();
    double sum = batches.stream().mapToDouble(b -> b.count * (b.shortest + b.longest) / 2.0).sum();
    assertThat(recorder.count()).isEqualTo(total);
    assertThat(recorder.maxNanos())
        .isEqualTo(batches.stream().mapToLong(Batch::longest).max().orElseThrow());
    assertThat(recorder.meanNanos()).isCloseTo(sum / total, withinPercentage(1e-9));
    for (double percent : new double[] {10, 50, 90, 99, 99.9}) {
      long nanos = recorder.percentileNanos(percent);
      assertThat(total * percent / 100)
          .isBetween(recordsWithin(batches, 0.99 * nanos), recordsWithin(batches, 1.01 * nanos));
    }
  }

  private record Batch(long shortest, long longest, long count) {}

  private static double recordsWithin(List<Batch> batches, double nanos) {
    return batches.stream()
        .mapToDouble(
            b ->
                b.count * Math.max(0, Math.min(1, (nanos - b.shortest) / (b.longest - b.shortest))))
        .sum();
  }

  @Test
  void oneHugeBatchAfterAnOutageShapesTheTail() {
    long days = 3 * 86_400 * Time.SECOND;
    recorder.record(Time.MILLISECOND, Time.MILLISECOND, 9_000_000_000L);
    recorder.record(0, days, 1_000_000_000L);
    assertThat(recorder.percentileNanos(50)).isCloseTo(Time.MILLISECOND, withinPercentage(1));
    assertThat(recorder.percentileNanos(99)).isCloseTo(days / 10 * 9, withinPercentage(1));
    assertThat(recorder.percentileNanos(100)).isEqualTo(days);
  }

  @Test
  void addsAndResets() {
    LatencyRecorder other = new LatencyRecorder();
    other.record(Time.SECOND, Time.SECOND, 3);
    recorder.record(0, 0, 1);
    recorder.add(other);
    assertThat(recorder.count()).isEqualTo(4);
    assertThat(recorder.meanNanos()).isEqualTo(0.75 * Time.SECOND);
    assertThat(recorder.percentileNanos(50)).isCloseTo(Time.SECOND, withinPercentage(1));
    recorder.reset();
    assertThat(recorder.count()).isZero();
    assertThat(recorder.meanNanos()).isNaN();
    assertThat(recorder.percentileNanos(50)).isZero();
  }
}
