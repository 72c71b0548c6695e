package org.partisim.model.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.MICROSECOND;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import org.junit.jupiter.api.Test;
import org.partisim.core.LatencyRecorder;

class PartitionLogTest {
  /** Batches of ten 100-byte records, one each millisecond. */
  private static PartitionLog steady(int batches) {
    PartitionLog log = PartitionLog.EMPTY.fork(0);
    for (long i = 1; i <= batches; i++) {
      log.append(10 * i, 1000 * i, i * MILLISECOND, i * MILLISECOND + 900 * MICROSECOND, 0);
    }
    return log;
  }

  @Test
  void mergedRunsStillPlaceOffsetsInBytesAndTime() {
    PartitionLog log = steady(1_000_000);
    for (long offset : new long[] {0, 5, 123_456, 5_000_000, 9_999_000, 9_999_999}) {
      assertThat(log.byteAt(offset)).isCloseTo(100 * offset, within(1L));
      assertThat(log.sentAt(offset))
          .isCloseTo(MILLISECOND + offset * 100 * MICROSECOND, within(MICROSECOND));
    }
    LatencyRecorder ages = new LatencyRecorder();
    log.visit(
        0,
        10_000_000,
        (records, first, last, age) ->
            ages.record(1001 * SECOND - last, 1001 * SECOND - first, records));
    assertThat(ages.count()).isEqualTo(10_000_000);
    assertThat(ages.meanNanos()).isCloseTo(501.0 * SECOND, withinPercentage(0.01));
  }

  @Test
  void readsEndAtWholeBatches() {
    PartitionLog log = steady(10);
    assertThat(log.endOfRead(10, 1000, 2500, false)).isEqualTo(30);
    assertThat(log.endOfRead(10, 1000, 500, true)).as("the first may be too large").isEqualTo(20);
    assertThat(log.endOfRead(10, 1000, 500, false)).isEqualTo(10);
  }

  @Test
  void aReaderFarBehindGetsItsLimit() {
    assertThat(steady(100_000).endOfRead(1000, 100_000, 50_000, true)).isCloseTo(1500, within(1L));
  }

  @Test
  void epochsTellWhereTwoLogsPart() {
    PartitionLog first = steady(10);
    first.epoch().acknowledge(90);
    PartitionLog second = first.fork(70);
    second.append(120, 12_000, SECOND, SECOND, 0);
    PartitionLog third = second.fork(120);
    assertThat(third.epoch().agreesUntil(first.epoch())).isEqualTo(70);
    assertThat(second.epoch().agreesUntil(third.epoch())).isEqualTo(120);
    assertThat(first.epoch().acknowledgedBeyond(third.epoch(), 120)).isEqualTo(20);
    first.epoch().leaveUnacknowledged(80, 10);
    assertThat(first.epoch().acknowledgedBeyond(third.epoch(), 120)).isEqualTo(10);
    assertThat(third.byteAt(70)).isEqualTo(7000);
  }
}
