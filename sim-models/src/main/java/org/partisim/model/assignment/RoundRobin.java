package org.partisim.model.assignment;

/**
 * Deals all partitions in turn, passing over members that don't read the topic
 * (RoundRobinAssignor).
 */
final class RoundRobin implements Assignor {
  @Override
  public String name() {
    return "round-robin";
  }

  @Override
  public int[] assign(Roster roster) {
    int[] assignment = roster.unassigned();
    int next = 0;
    for (int topic = 0; topic < roster.topics(); topic++) {
      int end = roster.firstPartition(topic + 1);
      int partition = roster.firstPartition(topic);
      int passedOver = 0;
      while (partition < end && passedOver < roster.members()) {
        if (roster.subscribes(next, topic)) {
          assignment[partition++] = next;
          passedOver = 0;
        } else {
          passedOver++;
        }
        next = next + 1 == roster.members() ? 0 : next + 1;
      }
    }
    return assignment;
  }
}
