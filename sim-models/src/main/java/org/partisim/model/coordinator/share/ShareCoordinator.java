package org.partisim.model.coordinator.share;

import static org.partisim.core.Time.MILLISECOND;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.function.IntFunction;
import org.partisim.model.coordinator.CoordinatorShard;
import org.partisim.model.coordinator.Coordinators;
import org.partisim.model.metadata.History;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.RequestSender.Answer;
import org.partisim.model.protocol.SharePort;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.Setting;
import org.partisim.model.storage.SharePartition;

/** One share group's partitions, and the coordinators that store their state. */
public final class ShareCoordinator implements SharePort {
  private static final long RETRY_NANOS = 100 * MILLISECOND;

  private record Stored(SharePartition records, CoordinatorShard shard) {}

  private final Coordinators coordinators;
  private final GroupConfig group;
  private final IntFunction<SharePartition.Listener> listeners;
  private final long lockNanos;
  private final int maxRecords;
  private final Int2ObjectOpenHashMap<Stored> partitions = new Int2ObjectOpenHashMap<>();

  /** {@code listeners} takes a partition's id. */
  public ShareCoordinator(
      Coordinators coordinators,
      GroupConfig group,
      IntFunction<SharePartition.Listener> listeners) {
    this.coordinators = coordinators;
    this.group = group;
    this.listeners = listeners;
    lockNanos = group.lockNanos();
    maxRecords = group.consumer().integer(Setting.MAX_POLL_RECORDS);
  }

  private Stored stored(int partition) {
    return partitions.computeIfAbsent(
        partition,
        id ->
            new Stored(
                new SharePartition(
                    id, group.recordLocks(), group.deliveryLimit(), listeners.apply(id)),
                coordinators.place(
                    History.SHARE_TOPIC,
                    group.spec().name() + ":" + id,
                    group.broker().nanos(Setting.SHARE_APPEND_LINGER_MS))));
  }

  @Override
  public SharePartition partition(int id) {
    return stored(id).records;
  }

  @Override
  public long lockNanos() {
    return lockNanos;
  }

  @Override
  public int maxRecords() {
    return maxRecords;
  }

  @Override
  public void persist(BrokerProcess leader, int partition, Runnable done) {
    CoordinatorShard shard = stored(partition).shard;
    coordinators
        .sender(History.SHARE_TOPIC, leader)
        .send(
            coordinators.context().history().leaderAt(shard.partition(), leader.servedPosition()),
            (server, reply) -> {
              if (shard.serves(server)) {
                shard.append(1, stored -> reply.accept(stored ? Answer.OK : Answer.UNAVAILABLE));
              } else {
                reply.accept(Answer.UNAVAILABLE);
              }
            },
            answer -> {
              if (answer == Answer.OK) {
                done.run();
              } else {
                leader.node().after(RETRY_NANOS, () -> persist(leader, partition, done));
              }
            });
  }
}
