package org.partisim.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SimulationTest {
  private final Simulation simulation = new Simulation(1);
  private final List<String> fired = new ArrayList<>();

  private Timer noteAt(long time, String name) {
    return simulation.at(time, () -> fired.add(name + "@" + simulation.now()));
  }

  @Test
  void tiesFireInSchedulingOrderAndAMovedEventGoesLast() {
    Timer moved = noteAt(5, "a");
    noteAt(5, "b");
    noteAt(3, "c");
    simulation.at(5, moved);
    simulation.runUntil(5);
    assertThat(fired).containsExactly("c@3", "b@5", "a@5");
    assertThat(simulation.eventsFired()).isEqualTo(3);
  }

  @Test
  void cancellingWithdrawsAnEventAndCanBeRepeated() {
    Timer timer = noteAt(Time.SECOND, "a");
    assertThat(timer.isScheduled()).isTrue();
    simulation.cancel(timer);
    simulation.cancel(timer);
    simulation.runUntil(Time.NEVER);
    assertThat(timer.isScheduled()).isFalse();
    assertThat(fired).isEmpty();
    assertThat(simulation.now()).isEqualTo(Time.NEVER);
  }

  @Test
  void stopLeavesTheClockAtTheEventAndTheRunCanResume() {
    simulation.at(7, simulation::stop);
    noteAt(7, "a");
    simulation.runUntil(100);
    assertThat(simulation.now()).isEqualTo(7);
    assertThat(fired).isEmpty();
    simulation.runUntil(100);
    assertThat(fired).containsExactly("a@7");
  }

  @Test
  void thePastIsRefused() {
    simulation.runUntil(10);
    assertThatIllegalArgumentException().isThrownBy(() -> noteAt(9, "a"));
    assertThatIllegalArgumentException().isThrownBy(() -> simulation.runUntil(9));
  }

  @Test
  void timeRunsToTheEndOfALong() {
    noteAt(Long.MAX_VALUE, "c");
    noteAt(Long.MAX_VALUE - 1, "b");
    noteAt(2 * Time.NEVER, "a");
    simulation.runUntil(Long.MAX_VALUE);
    assertThat(fired)
        .containsExactly("a@" + 2 * Time.NEVER, "b@" + (Long.MAX_VALUE - 1), "c@" + Long.MAX_VALUE);
  }

  /**
   * Sorting this crowd by insertion would take hours, so finishing at all shows the queue adapts.
   */
  @Test
  void aDistantCrowdWithinOneBucketFiresInOrder() {
    RandomStream random = simulation.random("crowd");
    long[] last = {0};
    Runnable checkOrder =
        () -> {
          assertThat(simulation.now() >= last[0]).isTrue();
          last[0] = simulation.now();
        };
    for (int i = 0; i < 300_000; i++) {
      simulation.at(10 * Time.SECOND + random.nextInt(10_000), checkOrder);
    }
    simulation.runUntil(Time.NEVER);
    assertThat(simulation.eventsFired()).isEqualTo(300_000);
  }
}
