package org.partisim.model.capacity;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.profile.FootprintCost;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

/** What the fullest broker holds for its partitions, and any limit that it is past. */
public final class Footprint {
  /** A segment's offset index and time index. */
  private static final int MAPS_PER_SEGMENT = 2;

  private final Layout layout;
  private final Hardware hardware;

  /** By broker, for those that have any. */
  private final Int2LongOpenHashMap replicas = new Int2LongOpenHashMap();

  private final Int2LongOpenHashMap segments = new Int2LongOpenHashMap();

  /** {@code segmentsOf} takes a partition's id. */
  public Footprint(Layout layout, IntUnaryOperator segmentsOf) {
    this.layout = layout;
    hardware = layout.scenario().cluster().hardware();
    History history = layout.history();
    for (int partition = 0; partition < history.partitionCount(); partition++) {
      PartitionState state = history.stateAt(partition, history.end());
      if (state != null) {
        int count = segmentsOf.applyAsInt(partition);
        for (int broker : state.replicas()) {
          replicas.addTo(broker, 1);
          segments.addTo(broker, count);
        }
      }
    }
  }

  public boolean holdsReplicas(int broker) {
    return replicas.containsKey(broker);
  }

  public double heapBytes() {
    return most(
        broker ->
            hardware.get(FootprintCost.BASE_HEAP)
                + hardware.get(FootprintCost.METADATA_HEAP) * layout.history().partitionCount()
                + hardware.get(FootprintCost.REPLICA_HEAP) * replicas.get(broker)
                + hardware.get(FootprintCost.SEGMENT_HEAP)
                    * (segments.get(broker) - replicas.get(broker)));
  }

  public double openFiles() {
    return most(
        broker ->
            hardware.get(FootprintCost.BASE_OPEN_FILES)
                + segments.get(broker)
                + connections(replicas.get(broker)));
  }

  public double memoryMaps() {
    return most(
        broker ->
            hardware.get(FootprintCost.BASE_MEMORY_MAPS) + MAPS_PER_SEGMENT * segments.get(broker));
  }

  private double most(IntToDoubleFunction ofBroker) {
    return replicas
        .keySet()
        .intStream()
        .mapToDouble(ofBroker)
        .max()
        .orElseGet(() -> ofBroker.applyAsDouble(0));
  }

  /** At most one from each client, and one each way per fetcher and other broker. */
  private long connections(long held) {
    Scenario scenario = layout.scenario();
    long fetchers =
        (replicas.size() - 1L)
            * scenario.cluster().settings().integer(Setting.NUM_REPLICA_FETCHERS);
    return 2 * Math.min(Math.max(0, fetchers), held)
        + scenario.producers().stream().mapToLong(ProducerSpec::count).sum()
        + scenario.groups().stream().mapToLong(GroupSpec::consumers).sum();
  }

  /** The limits of which a broker needs more than a share. */
  public List<Notice> limitsPassed(double share) {
    return Stream.of(
            new Notice.LimitExceeded(Machine.HEAP, heapBytes(), hardware.heapBytes()),
            new Notice.LimitExceeded(
                Machine.MAX_OPEN_FILES, openFiles(), hardware.get(Machine.MAX_OPEN_FILES)),
            new Notice.LimitExceeded(
                Machine.MAX_MAP_COUNT, memoryMaps(), hardware.get(Machine.MAX_MAP_COUNT)))
        .filter(limit -> limit.needed() > share * limit.allowed())
        .map(Notice.class::cast)
        .toList();
  }
}
