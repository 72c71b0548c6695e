package org.partisim.benchmarks.kernel;

import org.partisim.core.Event;
import org.partisim.core.Simulation;
import org.partisim.core.Time;

/** The kernel, used as the models use it. */
final class PartisimEngine extends Engine {
  private final Simulation simulation = new Simulation(1);

  PartisimEngine(Load load) {
    super(load);
  }

  @Override
  Alarm newAlarm(int index) {
    return new EventAlarm(index);
  }

  @Override
  long nowNanos() {
    return simulation.now();
  }

  @Override
  void run() {
    simulation.runUntil(Time.NEVER);
  }

  @Override
  void stop() {
    simulation.stop();
  }

  private final class EventAlarm extends Event implements Alarm {
    private final int index;

    EventAlarm(int index) {
      this.index = index;
    }

    @Override
    public int index() {
      return index;
    }

    @Override
    public void set(long delayNanos) {
      simulation.after(delayNanos, this);
    }

    @Override
    public void withdraw() {
      simulation.cancel(this);
    }

    @Override
    protected void fire() {
      rang(this);
    }
  }
}
