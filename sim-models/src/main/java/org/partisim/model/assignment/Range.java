package org.partisim.model.assignment;

import java.util.Arrays;

/**
 * Splits each topic into consecutive blocks, and the first members get what is left over. Both of
 * Kafka's RangeAssignor classes, the client's and the server's, give this result.
 */
final class Range implements Assignor {
  @Override
  public String name() {
    return "range";
  }

  @Override
  public int[] assign(Roster roster) {
    int[] assignment = roster.unassigned();
    boolean uniform = roster.isUniform();
    int[] readers = {};
    for (int topic = 0; topic < roster.topics(); topic++) {
      if (topic == 0 || !uniform) {
        readers = roster.subscribers(topic);
      }
      int count = roster.partitionCount(topic);
      int from = roster.firstPartition(topic);
      for (int i = 0; i < Math.min(count, readers.length); i++) {
        int to = from + count / readers.length + (i < count % readers.length ? 1 : 0);
        Arrays.fill(assignment, from, to, readers[i]);
        from = to;
      }
    }
    return assignment;
  }
}
