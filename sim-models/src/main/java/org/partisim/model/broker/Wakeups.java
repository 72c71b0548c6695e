package org.partisim.model.broker;

import java.util.Arrays;

/** The parked fetches that one request has given news to. Its thread completes them in turn. */
final class Wakeups {
  private FetchSession[] sessions = new FetchSession[8];
  private int count;

  void add(FetchSession session) {
    if (count == sessions.length) {
      sessions = Arrays.copyOf(sessions, 2 * count);
    }
    sessions[count++] = session;
  }

  void flush(long readyAt) {
    for (int i = 0; i < count; i++) {
      readyAt = sessions[i].tryComplete(readyAt);
    }
    count = 0;
  }
}
