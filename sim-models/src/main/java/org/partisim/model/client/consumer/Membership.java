package org.partisim.model.client.consumer;

import java.util.function.Consumer;
import org.partisim.core.Timer;
import org.partisim.model.protocol.GroupRequest;
import org.partisim.model.protocol.GroupResponse;

/** What the two protocols share at a consumer: an identity, heartbeats, and ways to lose both. */
abstract class Membership {
  final GroupContext group;
  final ConsumerProcess process;
  final PollLoop loop;
  final SubscriptionState subscriptions;
  int generation = GroupRequest.NEW;

  private final CoordinatorLink link;
  private final Timer heartbeat;
  private final long heartbeatNanos;
  private final long sessionNanos;
  private long id;
  private boolean heartbeatUnanswered;
  private long heartbeatSentAt;

  /** Changes when membership ends, which voids the answers and chores still to come. */
  private int term;

  Membership(GroupContext group, ConsumerProcess process, long id) {
    this.group = group;
    this.process = process;
    this.id = id;
    loop = process.loop();
    subscriptions = process.subscriptions();
    link = process.link();
    heartbeat = group.timer(process.node(), this::beat);
    heartbeatNanos = group.settings().heartbeatNanos();
    sessionNanos = group.settings().sessionNanos();
  }

  /** A chore that starts to join as a new member. */
  abstract void join();

  abstract void onHeartbeat(GroupResponse response);

  /** Whether it has its assignment and sees no rebalance coming. */
  abstract boolean isSteady();

  /** Starts as a member in generation 0. The oldest leads a classic group. */
  void assume(boolean oldest, long firstHeartbeatNanos) {
    generation = 0;
    heartbeatAfter(firstHeartbeatNanos);
  }

  final long id() {
    return id;
  }

  final void send(GroupRequest request, Consumer<GroupResponse> onAnswer) {
    int sentIn = term;
    link.send(
        request,
        response -> {
          if (term == sentIn) {
            onAnswer.accept(response);
          }
        });
  }

  /** An action that does nothing once this membership has ended. */
  final Runnable whileMember(Runnable action) {
    int madeIn = term;
    return () -> {
      if (term == madeIn) {
        action.run();
      }
    };
  }

  final void atNextPoll(Runnable chore) {
    loop.atNextPoll(whileMember(chore));
  }

  final void heartbeatAfter(long delayNanos) {
    group.simulation().after(delayNanos, heartbeat);
  }

  final void stopHeartbeats() {
    group.simulation().cancel(heartbeat);
  }

  /** Heartbeats have a thread of their own, so they go on while a batch is processed. */
  private void beat() {
    long now = group.client().now();
    heartbeatAfter(heartbeatNanos);
    if (!heartbeatUnanswered) {
      heartbeatUnanswered = true;
      heartbeatSentAt = now;
      send(new GroupRequest.Heartbeat(id, generation), this::onHeartbeatAnswered);
    } else if (now - heartbeatSentAt + heartbeatNanos >= sessionNanos) {
      heartbeatSentAt = now;
      link.giveUp();
    }
  }

  private void onHeartbeatAnswered(GroupResponse response) {
    heartbeatUnanswered = false;
    if (response == GroupResponse.Status.FENCED) {
      onFenced();
    } else {
      onHeartbeat(response);
    }
  }

  /** The group has gone on without it. It finds out between batches, and starts afresh. */
  final void onFenced() {
    end();
    atNextPoll(
        () -> {
          subscriptions.lose();
          joinAfresh();
        });
  }

  /** The batch in hand has outlasted {@code max.poll.interval.ms}, so it leaves by itself. */
  final void onOverrun() {
    subscriptions.lose();
    leave(() -> {});
    atNextPoll(this::joinAfresh);
  }

  private void joinAfresh() {
    if (!group.spec().staticMembers()) {
      id = group.random().nextLong();
    }
    join();
  }

  /** Tells the coordinator, except as a classic static member, which just falls silent. */
  final void leave(Runnable then) {
    end();
    if (group.spec().staticMembers() && group.settings().classic()) {
      then.run();
    } else {
      link.send(new GroupRequest.Leave(id), response -> then.run());
    }
  }

  /** Stops acting as a member. */
  void end() {
    term++;
    generation = GroupRequest.NEW;
    heartbeatUnanswered = false;
    stopHeartbeats();
  }
}
