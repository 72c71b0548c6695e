package org.partisim.model.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.partisim.model.metadata.History;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.spec.ClusterSpec;

/** The bytes of a Metadata response, version 12, that lists every topic of a healthy cluster. */
final class MetadataSize {
  /** Scenarios name no hosts; this is the length of a short address. */
  static final int HOST_LENGTH = 9;

  private static final int CLUSTER_ID_LENGTH = 22;

  private MetadataSize() {}

  static long of(History history, ClusterSpec cluster, int[] brokers) {
    // The header's correlation id and tags; throttle time, controller id and tags.
    long bytes = 5L + 9 + string(CLUSTER_ID_LENGTH) + length(brokers.length);
    for (int broker : brokers) {
      int rack = cluster.zones() > 1 ? ("zone-" + (cluster.zoneOf(broker) + 1)).length() : 0;
      // Id, port and tags.
      bytes += 9 + string(HOST_LENGTH) + string(rack);
    }
    for (TopicFamily family : history.families()) {
      int replication = family.spec().replication();
      // Error, index, leader, epoch, offline replicas and tags; then the replicas and the ISR.
      long partitionBytes = 16 + 2 * (length(replication) + 4L * replication);
      for (int i = 0; i < family.topics().size(); i++) {
        int partitions = family.topics().get(i).partitionCount();
        // Error, id, internal flag, authorised operations and tags.
        bytes +=
            24
                + string(family.topics().get(i).name().getBytes(UTF_8).length)
                + length(partitions)
                + partitions * partitionBytes;
      }
    }
    return bytes + length(history.topics().size());
  }

  private static int string(int length) {
    return length(length) + length;
  }

  /** A compact string or array starts with its length plus one, seven bits to the byte. */
  private static int length(int length) {
    return (38 - Integer.numberOfLeadingZeros(length + 1)) / 7;
  }
}
