package org.partisim.model.assignment;

/**
 * Deals a group's partitions to its members. To add one, implement this in a public class with a
 * public constructor and name it in {@code
 * META-INF/services/org.partisim.model.assignment.Assignor}. Runs share an instance, so it must
 * keep no state.
 */
public interface Assignor {
  /** What scenarios call it. */
  String name();

  /** Whether classic members keep their partitions while the group rebalances (KIP-429). */
  default boolean cooperative() {
    return false;
  }

  /**
   * Returns each partition's member, or {@link Roster#NOBODY} where no member subscribes. This is
   * the target; the group's protocol decides how partitions get there.
   */
  int[] assign(Roster roster);
}
