package org.partisim.model.client.consumer;

import org.partisim.model.protocol.GroupRequest;
import org.partisim.model.protocol.GroupResponse;

/**
 * The consumer protocol at a consumer (KIP-848, AbstractMembershipManager). Assignments come in the
 * answers to heartbeats; it adopts each between batches and acknowledges at once.
 */
final class ConsumerMembership extends Membership {
  private boolean adopting;

  ConsumerMembership(GroupContext group, ConsumerProcess process, long id) {
    super(group, process, id);
  }

  @Override
  boolean isSteady() {
    return generation != GroupRequest.NEW && !adopting;
  }

  @Override
  void join() {
    heartbeatAfter(0);
  }

  @Override
  void onHeartbeat(GroupResponse response) {
    if (!adopting
        && response instanceof GroupResponse.Assigned assigned
        && assigned.generation() != generation) {
      adopting = true;
      // From here on its heartbeats must not read as a new process joining.
      generation = Math.max(generation, 0);
      atNextPoll(
          () ->
              subscriptions.changeTo(
                  assigned.slots(), whileMember(() -> acknowledge(assigned.generation()))));
    }
  }

  private void acknowledge(int adopted) {
    adopting = false;
    generation = adopted;
    heartbeatAfter(0);
    process.observer().onAssigned();
  }

  @Override
  void end() {
    super.end();
    adopting = false;
  }
}
