package org.partisim.model.client.consumer;

import static org.partisim.model.assignment.Subscription.minus;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Timer;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.client.producer.OutputProducer;
import org.partisim.model.profile.GroupCost;
import org.partisim.model.protocol.GroupRequest;
import org.partisim.model.protocol.GroupResponse;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Setting;
import org.partisim.model.storage.Transaction;

/**
 * The partitions that a consumer owns: taking them up, committing their offsets, giving them up.
 */
final class SubscriptionState {
  private final GroupContext group;
  private final Subscription subscription;
  private final ConsumerProcess process;
  private final PollLoop loop;
  private final Fetcher fetcher;
  private final CoordinatorLink link;
  private final double handOverNanos;
  private final double commitNanos;
  private final double commitRequestNanos;

  /** Whether it commits offsets by themselves, and not in transactions or as acknowledgements. */
  private final boolean storesOffsets;

  private final long autoCommitNanos;
  private final Timer autoCommit;
  private final Runnable commitChore = this::commitInBackground;

  /** Where to start in partitions whose committed offsets it is still waiting for, by slot. */
  private final Int2LongMap seeks = new Int2LongOpenHashMap(0);

  private int[] owned = Subscription.NO_SLOTS;
  private boolean commitQueued;
  private boolean commitUnanswered;
  private boolean commitAgain;
  private boolean commitRefused;

  SubscriptionState(
      GroupContext group, ConsumerProcess process, PollLoop loop, CoordinatorLink link) {
    this.group = group;
    this.subscription = group.subscription();
    this.process = process;
    this.loop = loop;
    this.fetcher = loop.fetcher();
    this.link = link;
    handOverNanos = group.cpuNanos(GroupCost.HAND_OVER_PARTITION);
    commitNanos = group.cpuNanos(GroupCost.COMMIT_OFFSET);
    commitRequestNanos = group.cpuNanos(GroupCost.COMMIT_REQUEST);
    storesOffsets = !group.spec().isShare() && !group.spec().commitsInTransactions();
    autoCommitNanos =
        group.spec().commit() != GroupSpec.Commit.AUTO || !storesOffsets
            ? 0
            : group.settings().consumer().nanos(Setting.AUTO_COMMIT_INTERVAL_MS);
    Runnable onTime = this::commitOnTime;
    autoCommit = group.timer(process.node(), () -> loop.atNextPoll(onTime));
    if (autoCommitNanos > 0) {
      group.simulation().after(group.random().nextLong(autoCommitNanos), autoCommit);
    } else if (storesOffsets) {
      fetcher.afterSeek(this::queueCommit);
    }
  }

  int[] owned() {
    return owned;
  }

  /** Owns partitions from the start of a run. */
  void assume(int[] slots) {
    owned = slots;
    process.observer().onGained(process, slots);
    for (int slot : slots) {
      fetcher.assign(subscription.partition(slot), 0);
    }
  }

  /**
   * A chore that makes it own just these partitions. It commits before it gives any up, and starts
   * new ones at their committed offsets.
   */
  void changeTo(int[] slots, Runnable then) {
    if (minus(owned, slots).length == 0) {
      take(slots, then);
    } else {
      commit(
          () -> {
            keepOnly(slots);
            take(slots, then);
          });
    }
  }

  private void take(int[] slots, Runnable then) {
    int[] gained = minus(slots, owned);
    if (gained.length == 0) {
      then.run();
      return;
    }
    owned = slots;
    process.observer().onGained(process, gained);
    loop.spend(gained.length * handOverNanos);
    if (group.spec().isShare()) {
      Arrays.stream(gained).forEach(slot -> fetcher.assign(subscription.partition(slot), 0));
      then.run();
    } else {
      startAtCommitted(gained, then);
    }
  }

  private void startAtCommitted(int[] slots, Runnable then) {
    await(
        new GroupRequest.FetchOffsets(process.memberId(), slots),
        response -> {
          if (!(response instanceof GroupResponse.Offsets committed)) {
            loop.block();
            process.node().after(group.retryBackoffNanos(), () -> startAtCommitted(slots, then));
            return;
          }
          for (int i = 0; i < slots.length; i++) {
            if (Subscription.contains(owned, slots[i])) {
              fetcher.assign(
                  subscription.partition(slots[i]),
                  seeks.getOrDefault(slots[i], committed.offsets()[i]));
            }
          }
          seeks.clear();
          then.run();
        });
  }

  /** Goes on from another offset in a partition that it owns. */
  void seek(int slot, long offset) {
    if (fetcher.isAssigned(subscription.partition(slot))) {
      fetcher.seek(subscription.partition(slot), offset);
    } else {
      seeks.put(slot, offset);
    }
  }

  /** Gives up everything without a commit, so the next owner repeats what came after the last. */
  void lose() {
    keepOnly(Subscription.NO_SLOTS);
    Output output = loop.output();
    if (output != null) {
      output.onPartitionsLost();
    }
  }

  /** The process has ended. */
  void abandon() {
    process.observer().onReleased(owned);
    owned = Subscription.NO_SLOTS;
  }

  private void keepOnly(int[] slots) {
    int[] released = minus(owned, slots);
    owned = minus(owned, released);
    for (int slot : released) {
      fetcher.revoke(subscription.partition(slot));
    }
    loop.spend(released.length * handOverNanos);
    process.observer().onReleased(released);
  }

  /** A chore that finishes its output, commits, and waits for the answer, whatever it is. */
  void commit(Runnable then) {
    Output output = loop.output();
    if (output == null) {
      commitPositions(then);
    } else if (!group.spec().commitsInTransactions()) {
      output.flush(() -> commitPositions(then));
    } else {
      output.endTransaction(
          new TransactionalOffsets(),
          committed -> {
            if (committed) {
              then.run();
            } else {
              startAtCommitted(owned, then);
            }
          });
    }
  }

  private final class TransactionalOffsets implements OutputProducer.Offsets {
    @Override
    public int partition() {
      return group.coordinator().offsetsPartition();
    }

    @Override
    public void commit(Transaction transaction, Consumer<Boolean> taken) {
      loop.spend(commitWork());
      link.send(
          commitOf(owned, transaction),
          response -> taken.accept(response == GroupResponse.Status.OK));
    }
  }

  private void commitPositions(Runnable then) {
    ShareFetches shared = fetcher.shared;
    if (shared != null) {
      loop.block();
      shared.acknowledge(
          () -> {
            loop.resume();
            then.run();
          });
    } else if (owned.length == 0) {
      then.run();
    } else {
      loop.spend(commitWork());
      await(commitOf(owned, null), response -> then.run());
    }
  }

  private double commitWork() {
    return commitRequestNanos + owned.length * commitNanos;
  }

  private void await(GroupRequest request, Consumer<GroupResponse> then) {
    loop.block();
    link.send(
        request,
        response -> {
          loop.resume();
          then.accept(response);
        });
  }

  void afterBatch() {
    if (group.spec().commit() == GroupSpec.Commit.SYNC && !group.spec().commitsInTransactions()) {
      loop.atNextPoll(() -> commit(() -> {}));
    } else if (autoCommitNanos == 0 && storesOffsets) {
      loop.spend(commitWork());
      queueCommit();
    }
  }

  private void commitOnTime() {
    group.simulation().after(autoCommitNanos, autoCommit);
    commitInBackground();
    loop.spend(commitWork());
  }

  private void queueCommit() {
    if (!commitQueued) {
      commitQueued = true;
      loop.atNextPoll(commitChore);
    }
  }

  /** A coordinator takes one commit at a time from a member, so those that wait merge into one. */
  private void commitInBackground() {
    commitQueued = false;
    commitAgain = commitUnanswered;
    if (commitUnanswered || owned.length == 0) {
      return;
    }
    int[] slots = commitRefused ? owned : moved();
    commitUnanswered = true;
    link.send(commitOf(slots, null), this::onCommitAnswered);
  }

  private void onCommitAnswered(GroupResponse response) {
    commitUnanswered = false;
    commitRefused = response != GroupResponse.Status.OK;
    if (commitAgain) {
      queueCommit();
    } else if (commitRefused && autoCommitNanos == 0) {
      // Polls that find nothing are not simulated, and the application commits after those too.
      process.node().after(group.retryBackoffNanos(), this::queueCommit);
    }
  }

  private int[] moved() {
    int[] moved = fetcher.takeMoved();
    int count = 0;
    for (int partition : moved) {
      int slot = subscription.slot(partition);
      if (Subscription.contains(owned, slot)) {
        moved[count++] = slot;
      }
    }
    return count == moved.length ? moved : Arrays.copyOf(moved, count);
  }

  private GroupRequest commitOf(int[] slots, @Nullable Transaction transaction) {
    long[] offsets = new long[slots.length];
    for (int i = 0; i < slots.length; i++) {
      offsets[i] = fetcher.position(subscription.partition(slots[i]));
    }
    return new GroupRequest.Commit(
        process.memberId(),
        process.generation(),
        owned.length,
        slots,
        offsets,
        group.simulation().now(),
        transaction);
  }
}
