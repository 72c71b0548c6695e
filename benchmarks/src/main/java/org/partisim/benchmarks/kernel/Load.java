package org.partisim.benchmarks.kernel;

import java.util.Arrays;
import org.partisim.core.RandomStream;
import org.partisim.core.Time;

/** What each event does when it fires. The number of pending events never changes. */
public enum Load {
  /** The hold model: each event comes back after an exponential delay. */
  HOLD {
    @Override
    double drawDelay(RandomStream random) {
      return MEAN_NANOS * random.exponential();
    }
  },

  /** Nine delays in ten average 10 microseconds; the tenth averages 3 seconds. */
  MIXED {
    @Override
    double drawDelay(RandomStream random) {
      return random.exponential()
          * (random.nextInt(10) == 0 ? 3 * Time.SECOND : 10 * Time.MICROSECOND);
    }
  },

  /** Replies race their timeouts and win 95 times in 100. The winner cancels the loser. */
  TIMEOUTS(3 * Load.MEAN_NANOS, 3 * Load.MEAN_NANOS) {
    @Override
    double drawDelay(RandomStream random) {
      return HOLD.drawDelay(random);
    }
  },

  /** Each event comes back at one of the next four ticks, so up to 40% are due at one instant. */
  BURSTS {
    @Override
    double drawDelay(RandomStream random) {
      return MEAN_NANOS * (1.0 + random.nextInt(4));
    }
  },

  /** Every pending event is due at one instant, every time. */
  LOCKSTEP {
    @Override
    double drawDelay(RandomStream random) {
      return MEAN_NANOS;
    }
  },

  /**
   * Like a cluster: steps of 5 microseconds to 20 ms, each putting off a 500 ms or 30 s timeout.
   */
  REQUESTS(Time.SECOND / 2, 30 * Time.SECOND) {
    @Override
    double drawDelay(RandomStream random) {
      return 5 * Time.MICROSECOND * Math.pow(4_000, random.nextDouble());
    }
  };

  private static final long MEAN_NANOS = 10 * Time.MILLISECOND;

  private final long shortTimeoutNanos;
  private final long longTimeoutNanos;

  Load() {
    this(0, 0);
  }

  /** Alarms pair up as a reply, at an even index, and its timeout, short or long in turn. */
  Load(long shortTimeoutNanos, long longTimeoutNanos) {
    this.shortTimeoutNanos = shortTimeoutNanos;
    this.longTimeoutNanos = longTimeoutNanos;
  }

  abstract double drawDelay(RandomStream random);

  /** Timeouts start staggered, as they would be in a running system. */
  final void start(Engine engine, Alarm alarm) {
    alarm.set(engine.nextDelay() + (alarm.index() % 2 == 0 ? 0 : timeoutNanos(alarm.index())));
  }

  final void respond(Engine engine, Alarm alarm) {
    if (shortTimeoutNanos == 0) {
      alarm.set(engine.nextDelay());
      return;
    }
    int index = alarm.index();
    engine.alarm(index ^ 1).withdraw();
    engine.alarm(index & ~1).set(engine.nextDelay());
    engine.alarm(index | 1).set(timeoutNanos(index));
  }

  private long timeoutNanos(int index) {
    return shortTimeoutNanos + (index >> 1 & 1) * (longTimeoutNanos - shortTimeoutNanos);
  }

  /** Drawn beforehand so that the generator is not timed, and too many for a processor to learn. */
  final long[] drawDelays() {
    RandomStream random = new RandomStream(1);
    long[] delays = new long[1 << 16];
    Arrays.setAll(delays, i -> (long) drawDelay(random));
    return delays;
  }
}
