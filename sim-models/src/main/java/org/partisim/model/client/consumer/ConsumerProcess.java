package org.partisim.model.client.consumer;

import static org.partisim.core.Time.SECOND;

import java.util.function.BiConsumer;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.infra.Node;
import org.partisim.model.profile.GroupCost;

/** One life of one consumer, from its start to its exit. A restart is a new one. */
public final class ConsumerProcess {
  /** The default of {@code KafkaConsumer.close}. */
  private static final long CLOSE_TIMEOUT_NANOS = 30 * SECOND;

  /** Hears what a consumer does. Partitions are slots of the group's subscription. */
  public interface Observer {
    void onGained(ConsumerProcess consumer, int[] slots);

    void onReleased(int[] slots);

    /** It has adopted an assignment, which may be empty. */
    void onAssigned();

    /** It is leaving because a batch has outlasted {@code max.poll.interval.ms}. */
    void onOverrun();
  }

  private final GroupContext group;
  private final Node node;
  private final Observer observer;
  private final PollLoop loop;
  private final CoordinatorLink link;
  private final SubscriptionState subscriptions;
  private final Membership membership;

  /** Follow with {@link #assume} or {@link #start}. */
  public ConsumerProcess(GroupContext group, Node node, long memberId, Observer observer) {
    this.group = group;
    this.node = node;
    this.observer = observer;
    loop = new PollLoop(group, node, this::afterBatch, this::commit, this::onOverrun);
    link = new CoordinatorLink(group, node, loop.fetcher().socket());
    subscriptions = new SubscriptionState(group, this, loop, link);
    membership =
        group.settings().classic()
            ? new ClassicMembership(group, this, memberId)
            : new ConsumerMembership(group, this, memberId);
    node.onStop(subscriptions::abandon);
  }

  /** Begins a run as a member of a stable group. */
  public void assume(int[] slots, boolean oldest, long firstHeartbeatNanos) {
    link.assumeFound();
    subscriptions.assume(slots);
    membership.assume(oldest, firstHeartbeatNanos);
  }

  /** Starts up and joins the group. */
  public void start() {
    node.after((long) group.spec().hardware().get(GroupCost.CONSUMER_START), link::find);
    membership.join();
  }

  /** Finishes its batch, commits, leaves and exits. */
  public void stop() {
    node.after(loop.remainingNanos() + CLOSE_TIMEOUT_NANOS, node::kill);
    loop.atNextPoll(
        () ->
            subscriptions.changeTo(
                Subscription.NO_SLOTS,
                () -> {
                  loop.block();
                  membership.leave(node::kill);
                }));
  }

  /** Goes on, in each partition that it owns, from the offset that the slot has in the array. */
  public void seek(long[] offsets) {
    for (int slot : subscriptions.owned()) {
      subscriptions.seek(slot, offsets[slot]);
    }
  }

  private void afterBatch() {
    subscriptions.afterBatch();
  }

  private void commit() {
    subscriptions.commit(() -> {});
  }

  private void onOverrun() {
    observer.onOverrun();
    membership.onOverrun();
  }

  public Node node() {
    return node;
  }

  public long memberId() {
    return membership.id();
  }

  public int generation() {
    return membership.generation;
  }

  /** Whether it has its assignment and sees no rebalance coming. */
  public boolean isSteady() {
    return membership.isSteady();
  }

  public boolean owns(int slot) {
    return Subscription.contains(subscriptions.owned(), slot);
  }

  /** Visits each partition that it is reading, with the next offset that it will poll. */
  public void forEachPosition(BiConsumer<Integer, Long> visitor) {
    loop.fetcher().forEachPosition(visitor);
  }

  public int partitionsOwned() {
    return subscriptions.owned().length;
  }

  /** Polled, and not yet processed. */
  public long recordsInHand() {
    return loop.recordsInHand();
  }

  /** The time that its poll thread has spent computing and processing. */
  public double busyNanos() {
    return loop.busyNanos();
  }

  Observer observer() {
    return observer;
  }

  PollLoop loop() {
    return loop;
  }

  CoordinatorLink link() {
    return link;
  }

  SubscriptionState subscriptions() {
    return subscriptions;
  }
}
