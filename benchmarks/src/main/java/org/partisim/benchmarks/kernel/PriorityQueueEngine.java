package org.partisim.benchmarks.kernel;

import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * A plain loop on the JDK's binary heap. Its {@code remove} takes linear time, so a cancelled entry
 * is only marked, and the marked ones are swept out once they far outnumber the rest.
 */
final class PriorityQueueEngine extends Engine {
  private final PriorityQueue<Entry> queue = new PriorityQueue<>();
  private long now;
  private long scheduled;
  private int cancelled;
  private boolean stopped;

  PriorityQueueEngine(Load load) {
    super(load);
  }

  @Override
  Alarm newAlarm(int index) {
    return new HeapAlarm(index);
  }

  @Override
  long nowNanos() {
    return now;
  }

  @Override
  void run() {
    stopped = false;
    while (!stopped) {
      Entry entry = queue.remove();
      if (entry.alarm == null) {
        cancelled--;
      } else {
        now = entry.time;
        rang(entry.alarm);
      }
    }
  }

  @Override
  void stop() {
    stopped = true;
  }

  private static final class Entry implements Comparable<Entry> {
    long time;
    long order;
    @Nullable Alarm alarm;

    Entry(Alarm alarm) {
      this.alarm = alarm;
    }

    @Override
    public int compareTo(Entry other) {
      return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
    }
  }

  private final class HeapAlarm implements Alarm {
    private final int index;
    private Entry entry = new Entry(this);

    HeapAlarm(int index) {
      this.index = index;
    }

    @Override
    public int index() {
      return index;
    }

    @Override
    public void set(long delayNanos) {
      entry.time = now + delayNanos;
      entry.order = scheduled++;
      queue.add(entry);
    }

    @Override
    public void withdraw() {
      entry.alarm = null;
      entry = new Entry(this);
      if (++cancelled > queue.size() / 4 * 3) {
        queue.removeIf(candidate -> candidate.alarm == null);
        cancelled = 0;
      }
    }
  }
}
