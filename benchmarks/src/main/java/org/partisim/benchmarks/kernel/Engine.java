package org.partisim.benchmarks.kernel;

import java.util.Arrays;

/** An event loop under test. Its alarms call {@link #rang} when they fire. */
abstract class Engine {
  private final Load load;
  private final long[] delays;
  private Alarm[] alarms = {};
  private int drawn;
  private int remaining;

  Engine(Load load) {
    this.load = load;
    this.delays = load.drawDelays();
  }

  static Engine named(String name, Load load) {
    return switch (name) {
      case "partisim" -> new PartisimEngine(load);
      case "priority-queue" -> new PriorityQueueEngine(load);
      default -> new SsjEngine(load, name);
    };
  }

  abstract Alarm newAlarm(int index);

  abstract long nowNanos();

  /** Fires events until {@link #stop}. */
  abstract void run();

  abstract void stop();

  final void fill(int pending) {
    alarms = new Alarm[pending];
    Arrays.setAll(alarms, this::newAlarm);
    for (Alarm alarm : alarms) {
      load.start(this, alarm);
    }
  }

  final void fire(int events) {
    remaining = events;
    run();
  }

  final void rang(Alarm alarm) {
    load.respond(this, alarm);
    if (--remaining == 0) {
      stop();
    }
  }

  final long nextDelay() {
    return delays[drawn++ & (delays.length - 1)];
  }

  final Alarm alarm(int index) {
    return alarms[index];
  }
}
