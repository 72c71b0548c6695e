package org.partisim.model.protocol;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.Consumer;
import org.partisim.model.infra.Node;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.storage.Transaction;

/**
 * A broker as seen from inside its process: by the agent that speaks to the controller, by the
 * group coordinator, and by a request that has arrived. Callbacks are dropped if the process ends
 * first.
 */
public interface BrokerProcess {
  /** From 0; scenarios count from 1. */
  int id();

  Node node();

  DataPort data();

  /** Passes a small request through a network thread and an IO thread, and returns when it ends. */
  long handle(long requestBytes, long workNanos);

  /** The position in the history that it gives clients as metadata. */
  int servedPosition();

  /** Moves that position forward. */
  void serve(int position);

  /**
   * Makes its replicas lead, follow or vanish as the states say: leaders first, one after another,
   * each new epoch with its fsyncs. Calls queue. A state no newer than a replica's own is skipped,
   * except for a replica's first since the process started.
   */
  void apply(List<PartitionState> states, Runnable done);

  /** Stops following partitions, as the ZooKeeper controller asks during a controlled shutdown. */
  void stopFollowing(IntList partitions);

  /** Sets who carries this broker's ISR proposals to the controller. */
  void proposeIsrThrough(IsrChannel channel);

  /**
   * Flushes and closes the logs, so that the next start needs no recovery. The caller then kills
   * it.
   */
  void closeLogs(Runnable done);

  /**
   * Loads the logs after {@link Node#start}, recovering them unless they were closed. Its replicas
   * then wait for {@link #apply}, and the caller has the node listen.
   */
  void loadLogs(Runnable done);

  /** Replaces the limit on copying replicas. */
  void throttleReplication(ReplicationThrottle throttle);

  /** Delays each produce response. */
  void delayProduceResponses(long nanos);

  /** Its replica's high watermark, as ListOffsets would give it. */
  long highWatermark(int partition);

  /** The offset of its replica's first record that was sent at or after a time. */
  long offsetSince(int partition, long time);

  /** Whether its replica has taken up the leadership of a partition. */
  boolean leads(int partition);

  /**
   * Tells a listener each time it starts or stops leading a partition of one of Kafka's own topics.
   */
  void onInternalLeadership(LeadershipListener listener);

  /**
   * Appends to a partition that it leads, as the group coordinator does. {@code done} learns
   * whether the whole ISR got the records.
   */
  void appendLocally(int partition, int records, int bytes, Consumer<Boolean> done);

  /** The same for the marker that ends a transaction in a partition. */
  void appendMarker(int partition, Transaction transaction, Consumer<Boolean> done);

  /** Hears of a broker's changing role. */
  interface LeadershipListener {
    void onChange(int partition, boolean leads);
  }
}
