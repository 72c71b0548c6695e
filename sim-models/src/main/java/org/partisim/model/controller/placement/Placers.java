package org.partisim.model.controller.placement;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.partisim.core.RandomStream;
import org.partisim.model.metadata.Placement;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.MetadataMode;

/** Picks a metadata mode's placer. */
public final class Placers {
  private Placers() {}

  /** A rack-aware placement over these brokers. */
  public static Placement over(IntStream brokers, ClusterSpec cluster, RandomStream random) {
    Map<Integer, IntList> zones = new TreeMap<>();
    brokers.forEach(
        broker ->
            zones.computeIfAbsent(cluster.zoneOf(broker), zone -> new IntArrayList()).add(broker));
    int[][] byZone = zones.values().stream().map(IntList::toIntArray).toArray(int[][]::new);
    return cluster.metadata() == MetadataMode.ZOOKEEPER
        ? new RotatingPlacer(byZone, random::nextInt)
        : new StripedPlacer(byZone, random::nextInt);
  }
}
