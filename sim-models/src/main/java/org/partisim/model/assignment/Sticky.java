package org.partisim.model.assignment;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;

/**
 * Balances first, and then moves as few partitions as it can. StickyAssignor,
 * CooperativeStickyAssignor and the server's UniformAssignor share this aim, and break ties by hash
 * order.
 */
record Sticky(@Override String name, @Override boolean cooperative) implements Assignor {
  @Override
  public int[] assign(Roster roster) {
    if (roster.members() == 0) {
      return roster.unassigned();
    }
    return roster.isUniform() ? byQuota(roster) : new UnequalSubscriptions(roster).assign();
  }

  /** Every member gets the same share, and some get one more: first those who have it already. */
  private static int[] byQuota(Roster roster) {
    int share = roster.partitions() / roster.members();
    int extras = roster.partitions() % roster.members();
    int[] assignment = roster.unassigned();
    int[] held = new int[roster.members()];
    for (int partition = 0; partition < assignment.length; partition++) {
      int owner = roster.owner(partition);
      if (owner != Roster.NOBODY && (held[owner] < share || (held[owner] == share && extras > 0))) {
        extras -= held[owner] == share ? 1 : 0;
        held[owner]++;
        assignment[partition] = owner;
      }
    }
    IntArrayFIFOQueue wanting = new IntArrayFIFOQueue();
    for (int member = 0; member < held.length; member++) {
      if (held[member] < share) {
        wanting.enqueue(member);
      }
    }
    int nextForExtra = 0;
    for (int partition = 0; partition < assignment.length; partition++) {
      if (assignment[partition] != Roster.NOBODY) {
        continue;
      }
      while (wanting.isEmpty() && held[nextForExtra] > share) {
        nextForExtra++;
      }
      int member = wanting.isEmpty() ? nextForExtra : wanting.dequeueInt();
      assignment[partition] = member;
      if (++held[member] < share) {
        wanting.enqueue(member);
      }
    }
    return assignment;
  }
}
