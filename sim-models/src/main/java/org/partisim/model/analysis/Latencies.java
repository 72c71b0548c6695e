package org.partisim.model.analysis;

import org.jspecify.annotations.Nullable;
import org.partisim.core.LatencyRecorder;

/**
 * The latencies of some records, both from the call to {@code send} and from when they were due.
 * Most records are sent when they are due, and those are recorded once.
 */
final class Latencies {
  private final LatencyRecorder prompt = new LatencyRecorder();
  private @Nullable Delayed delayed;

  private record Delayed(LatencyRecorder sinceSent, LatencyRecorder sinceDue) {}

  /**
   * Adds records whose latencies are spread over a range, and that were sent so long after they
   * were due.
   */
  void record(long shortestNanos, long longestNanos, long records, long ageNanos) {
    if (ageNanos <= 0) {
      prompt.record(shortestNanos, longestNanos, records);
    } else {
      delayed().sinceSent.record(shortestNanos, longestNanos, records);
      recordUnsent(shortestNanos + ageNanos, longestNanos + ageNanos, records);
    }
  }

  /** Adds records that have only a wait since they were due. */
  void recordUnsent(long shortestNanos, long longestNanos, long records) {
    delayed().sinceDue.record(shortestNanos, longestNanos, records);
  }

  private Delayed delayed() {
    if (delayed == null) {
      delayed = new Delayed(new LatencyRecorder(), new LatencyRecorder());
    }
    return delayed;
  }

  LatencyRecorder sinceSent() {
    return delayed == null ? prompt : withPrompt(delayed.sinceSent);
  }

  LatencyRecorder sinceDue() {
    return delayed == null ? prompt : withPrompt(delayed.sinceDue);
  }

  private LatencyRecorder withPrompt(LatencyRecorder others) {
    LatencyRecorder all = new LatencyRecorder();
    all.add(prompt);
    all.add(others);
    return all;
  }

  void add(Latencies other, double times) {
    prompt.add(other.prompt, times);
    if (other.delayed != null) {
      delayed().sinceSent.add(other.delayed.sinceSent, times);
      delayed().sinceDue.add(other.delayed.sinceDue, times);
    }
  }

  void reset() {
    prompt.reset();
    delayed = null;
  }
}
