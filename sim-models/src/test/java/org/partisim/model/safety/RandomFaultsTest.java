package org.partisim.model.safety;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.partisim.model.Simulator;
import org.partisim.model.spec.Scenario;

/**
 * Kafka's promises hold under random faults. {@code -Dschedules=10000} runs more, and {@code
 * -Dschedules=1 -DfirstSeed=N} repeats a failure.
 */
class RandomFaultsTest {
  @Test
  void promisesHold() {
    long first = Long.getLong("firstSeed", 0);
    LongStream.range(first, first + Long.getLong("schedules", 300))
        .forEach(RandomFaultsTest::check);
  }

  /** A leader that is elected with less than retention has deleted elsewhere. */
  @Test
  void promisesHoldInARareCase() {
    check(54_631);
  }

  private static void check(long seed) {
    RandomSchedule schedule = new RandomSchedule(seed);
    CheckedRun.run(schedule.scenario(), CheckedRun.promisesOf(schedule));
  }

  @Test
  void aSeedFixesTheWholeRun() {
    for (long seed = 0; seed < 10; seed++) {
      Scenario scenario = new RandomSchedule(seed).scenario();
      assertThat(Simulator.run(scenario)).isEqualTo(Simulator.run(scenario));
    }
  }
}
