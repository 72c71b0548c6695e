package org.partisim.model.protocol;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.model.infra.Request;
import org.partisim.model.infra.Socket;
import org.partisim.model.storage.SharePartition;

/**
 * A reader's fetches from one broker, as one object sent again and again (KIP-227). It names only
 * what changed, while {@link #sessionSize} makes both ends pay for scanning every partition.
 *
 * <p>A fetch that finds nothing stays parked with no timer, and stands for all the empty rounds
 * that would follow. A reader with something new to say calls {@link #hurry}, and gets its answer
 * when the current one of those rounds would have expired.
 */
public abstract class FetchRequest extends Request {
  /** The broker's side. */
  public interface Session {
    void onArrival();

    void onWake();

    /** Takes in {@link FetchRequest#updated} at once, if the fetch is parked. */
    void absorb();

    /** Has a parked fetch end with its current round. */
    void expire();

    /** The reader has gone, and its connection has closed. */
    void close();

    /** See {@link Request#onPiece}. */
    long onPiece(long readyAt, long bytes);
  }

  public final FetchLimits limits;

  /** Partitions that are new, have moved on or are forgotten. The broker empties it. */
  public final List<FetchPartition> updated = new ArrayList<>();

  /**
   * Partitions with data or an error. The reader empties it, and hears no more of each until it
   * lists it in {@link #updated} again.
   */
  public final List<FetchPartition> answered = new ArrayList<>();

  /**
   * A follower's partitions that are new to the session and that nothing writes or reads. They need
   * no objects, since the leader has only to hear of them once. The broker empties it.
   */
  public final LongArrayList dormant = new LongArrayList(0);

  /** Those of {@link #dormant} that the broker does not lead yet. The reader empties it. */
  public final LongArrayList refused = new LongArrayList(0);

  /** In a share group, the records that the reader has finished with. The broker empties it. */
  public final List<SharePartition.Acquisition> acknowledged = new ArrayList<>(0);

  /** Whether it only acknowledges (ShareAcknowledge), and asks for no records. */
  public boolean acknowledgesOnly;

  public int sessionSize;
  public long responseBytes;
  public boolean hurried;

  /** Whether the size limits kept data out of the latest response. */
  public boolean truncated;

  /** How long the latest fetch was parked. */
  public long parkedNanos;

  private final DataPort broker;
  private @Nullable Session session;

  protected FetchRequest(DataPort broker, FetchLimits limits) {
    this.broker = broker;
    this.limits = limits;
  }

  /** An element of {@link #dormant}. */
  public static long dormant(int partition, int leaderEpoch) {
    return (long) partition << Integer.SIZE | leaderEpoch;
  }

  public static int partitionOf(long dormant) {
    return (int) (dormant >>> Integer.SIZE);
  }

  public static int leaderEpochOf(long dormant) {
    return (int) dormant;
  }

  /** Whether the latest response was held back by the size limits or by the socket's window. */
  public final boolean wasLimited(Socket socket) {
    return truncated || responseBytes > socket.responses().windowBytes();
  }

  public final void hurry() {
    hurried = true;
    if (session != null) {
      session.expire();
    }
  }

  /** Tells the broker that the reader's connection has closed. */
  public final void close() {
    if (session != null) {
      session.close();
    }
  }

  /** Adds a partition that was in the session all along, but was not worth an object until now. */
  public final void include(FetchPartition partition) {
    updated.add(partition);
    if (session != null) {
      session.absorb();
    }
  }

  @Override
  protected final void onArrival() {
    if (session == null) {
      session = broker.openSession(this);
    }
    session.onArrival();
  }

  /**
   * A reader starts a new session whenever its connection closes, with or without a fetch on it.
   */
  @Override
  protected final void onFailure() {}

  @Override
  protected final long onPiece(long readyAt, long bytes) {
    return requireNonNull(session).onPiece(readyAt, bytes);
  }

  @Override
  protected final void onWake() {
    requireNonNull(session).onWake();
  }
}
