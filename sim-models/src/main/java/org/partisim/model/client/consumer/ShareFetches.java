package org.partisim.model.client.consumer;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A share group member's sessions (ShareConsumeRequestManager). Each poll acknowledges what the
 * last one returned.
 */
final class ShareFetches {
  private final List<ShareFetchSession> sessions = new ArrayList<>();
  private boolean waiting = true;
  private @Nullable Runnable afterAcknowledging;

  ShareFetchSession add(ShareFetchSession session) {
    sessions.add(session);
    return session;
  }

  /** Whether the application is in a poll that has found nothing so far. */
  boolean isWaiting() {
    return waiting;
  }

  void finishRecordsInHand() {
    sessions.forEach(ShareFetchSession::finishRecordsInHand);
  }

  void afterPoll(int records) {
    waiting = records == 0;
    if (waiting) {
      // What it passed over needs no processing.
      finishRecordsInHand();
    }
    sessions.forEach(ShareFetchSession::update);
  }

  /** Acknowledges what the application has processed, and waits for the answers (commitSync). */
  void acknowledge(Runnable then) {
    waiting = false;
    afterAcknowledging = then;
    finishRecordsInHand();
    sessions.forEach(ShareFetchSession::update);
    onAnswer();
  }

  void onAnswer() {
    Runnable then = afterAcknowledging;
    if (then != null
        && sessions.stream().noneMatch(ShareFetchSession::hasUnansweredAcknowledgements)) {
      afterAcknowledging = null;
      then.run();
    }
  }
}
