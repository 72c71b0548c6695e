package org.partisim.model.protocol;

import org.jspecify.annotations.Nullable;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.storage.Epoch;
import org.partisim.model.storage.PartitionLog;

/**
 * One attempt to write a batch of records. A retry is a new object, because a broker may still hold
 * the old one. Its fields are open: it is a message that producer and broker fill in by turns.
 */
public class Batch {
  /** At the broker: hears when a batch has its {@link Batch#outcome}. */
  public interface Waiter {
    void onSettled(Batch batch, long readyAt);
  }

  public int partition;
  public int records;

  /** As sent, and as a broker stores it, which differ if the topic has a codec of its own. */
  public int bytes;

  public int storedBytes;

  public long firstSentAt;
  public long lastSentAt;

  /** How long before being sent its records were due, or first entered a pipeline. */
  public long ageNanos;

  /** The latest earlier attempt that some broker appended. */
  public @Nullable Batch earlierAttempt;

  /** The batch that must be in the log first; it stands for idempotent sequence numbers. */
  public @Nullable Batch predecessor;

  // Filled in by the broker.
  public Outcome outcome = Outcome.OK;
  public @Nullable Epoch appendedIn;
  public long endOffset;
  public boolean duplicate;

  /** With {@link Outcome#NOT_LEADER}: who leads, as far as the broker knows (KIP-951). */
  public @Nullable PartitionState leaderHint;

  public @Nullable Waiter waiter;
  public @Nullable Batch nextWaiting;

  public Batch(int partition) {
    this.partition = partition;
  }

  /** This attempt or an earlier one, if a log has it. */
  public final @Nullable Batch copyIn(PartitionLog log, long logEnd) {
    for (Batch attempt = this; attempt != null; attempt = attempt.earlierAttempt) {
      Epoch epoch = attempt.appendedIn;
      if (epoch != null && attempt.endOffset <= Math.min(logEnd, epoch.agreesUntil(log.epoch()))) {
        return attempt;
      }
    }
    return null;
  }
}
