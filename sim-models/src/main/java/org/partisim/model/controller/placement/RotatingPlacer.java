package org.partisim.model.controller.placement;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.partisim.model.metadata.Placement;

/**
 * The ZooKeeper controller's placement (Kafka's AdminUtils): leaders go round a list that
 * alternates zones, and the followers' distance from the leader grows with each lap.
 */
public final class RotatingPlacer implements Placement {
  private final int[] ring;
  private final int[] zoneAt;
  private final int zones;
  private final IntUnaryOperator randomBelow;

  /** {@code brokersByZone} has no empty zone. */
  public RotatingPlacer(int[][] brokersByZone, IntUnaryOperator randomBelow) {
    this.randomBelow = randomBelow;
    zones = brokersByZone.length;
    ring = new int[Arrays.stream(brokersByZone).mapToInt(zone -> zone.length).sum()];
    zoneAt = new int[ring.length];
    for (int rank = 0, filled = 0; filled < ring.length; rank++) {
      for (int zone = 0; zone < zones; zone++) {
        if (rank < brokersByZone[zone].length) {
          zoneAt[filled] = zone;
          ring[filled++] = brokersByZone[zone][rank];
        }
      }
    }
  }

  @Override
  public void place(int partitions, int replication, int[] replicas, int at) {
    checkArgument(replication <= ring.length, "replication %s needs as many brokers", replication);
    int start = randomBelow.applyAsInt(ring.length);
    long shift = randomBelow.applyAsInt(ring.length);
    int[] slots = new int[replication];
    for (int partition = 0; partition < partitions; partition++) {
      if (partition > 0 && partition % ring.length == 0) {
        shift++;
      }
      slots[0] = (partition + start) % ring.length;
      long step = shift * zones;
      for (int chosen = 1; chosen < replication; step++) {
        int slot = (int) ((slots[0] + 1 + step % (ring.length - 1)) % ring.length);
        if (fits(slot, slots, chosen)) {
          slots[chosen++] = slot;
        }
      }
      for (int i = 0; i < replication; i++) {
        replicas[at + partition * replication + i] = ring[slots[i]];
      }
    }
  }

  /** No broker twice, and no zone twice until each has a replica. */
  private boolean fits(int slot, int[] slots, int chosen) {
    for (int i = 0; i < chosen; i++) {
      if (slots[i] == slot || (chosen < zones && zoneAt[slots[i]] == zoneAt[slot])) {
        return false;
      }
    }
    return true;
  }
}
