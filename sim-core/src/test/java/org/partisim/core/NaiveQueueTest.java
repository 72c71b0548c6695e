package org.partisim.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

/** Drives the kernel and a sorted set with the same random operations; they must always agree. */
class NaiveQueueTest {
  private static final int PHASES = 12;
  private static final int EVENTS_PER_PHASE = 3_000;

  private final TreeSet<Tracked> expected =
      new TreeSet<>(Comparator.<Tracked>comparingLong(e -> e.due).thenComparingLong(e -> e.order));
  private Simulation simulation;
  private RandomStream random;
  private Tracked[] events;
  private long scheduled;
  private long stopAfter;
  private long shortDelay;
  private long longDelay;
  private long tick;

  @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
  void firesInTheSameOrderWhileTheTimeScaleChanges(
      @ForAll long seed, @ForAll @IntRange(max = 13) int sizeBits) {
    expected.clear();
    simulation = new Simulation(seed);
    random = simulation.random("operations");
    events = new Tracked[1 << sizeBits];
    Arrays.setAll(events, i -> new Tracked());
    for (int phase = 0; phase < PHASES; phase++) {
      shortDelay = 1L << random.nextInt(30);
      longDelay = 1L << random.nextInt(46);
      tick = random.nextInt(3) == 0 ? 1 + shortDelay / 4 : 1;
      for (int i = random.nextInt(2 * events.length); i >= 0; i--) {
        schedule(any());
      }
      stopAfter = simulation.eventsFired() + EVENTS_PER_PHASE;
      for (int slice = 0; slice < 20 && simulation.eventsFired() < stopAfter; slice++) {
        simulation.runUntil(randomTime());
        assertThat(expected.isEmpty() || expected.first().due >= simulation.now()).isTrue();
        schedule(any());
      }
    }
    stopAfter = 0;
    simulation.runUntil(Long.MAX_VALUE);
    assertThat(expected).isEmpty();
  }

  private Tracked any() {
    return events[random.nextInt(events.length)];
  }

  private long randomTime() {
    long time = simulation.now() + random.nextLong(random.nextInt(4) == 0 ? longDelay : shortDelay);
    return (time + tick - 1) / tick * tick;
  }

  private void schedule(Tracked event) {
    assertThat(event.isScheduled()).isEqualTo(expected.remove(event));
    event.due = random.nextInt(200) == 0 ? 2 * Time.NEVER : randomTime();
    event.order = ++scheduled;
    expected.add(event);
    simulation.at(event.due, event);
  }

  private final class Tracked extends Event {
    long due;
    long order;

    @Override
    protected void fire() {
      assertThat(expected.pollFirst()).isSameAs(this);
      assertThat(simulation.now()).isEqualTo(due);
      if (simulation.eventsFired() > stopAfter) {
        return;
      }
      schedule(this);
      switch (random.nextInt(6)) {
        case 0 -> {
          Tracked cancelled = any();
          expected.remove(cancelled);
          simulation.cancel(cancelled);
        }
        case 1, 2 -> schedule(any());
        default -> {}
      }
      if (simulation.eventsFired() == stopAfter) {
        simulation.stop();
      }
    }
  }
}
