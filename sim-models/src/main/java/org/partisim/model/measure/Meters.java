package org.partisim.model.measure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.core.LatencyRecorder;
import org.partisim.core.resource.Resource;

/** The running totals that roles add to. Rates are their differences between two moments. */
public final class Meters {
  /**
   * What one producer entry got acknowledged after warm-up.
   *
   * @param bytesPerRecord as stored, headers included; NaN if there were no records
   */
  public record Flow(double recordsPerSecond, double bytesPerRecord) {}

  /** By producer name, once the run has ended. */
  public final Map<String, Flow> flows = new HashMap<>();

  public final LatencyRecorder produceLatency = new LatencyRecorder();
  public final LatencyRecorder endToEndLatency = new LatencyRecorder();
  public long offeredRecords;
  public long producedRecords;
  public double producedValueBytes;
  public long consumedRecords;
  public long sentBatches;
  public long sentBatchBytes;
  public long produceRequests;
  public long stepLongestProduceNanos;
  public @Nullable PartitionWatcher watcher;

  private final List<Gauge> gauges = new ArrayList<>();

  private final List<Consumer<Remap>> remapListeners = new ArrayList<>();
  private long[] highWatermarks = new long[0];

  /** The high watermark that a partition's leader last set, for measuring lag. */
  public long highWatermark(int partition) {
    return partition < highWatermarks.length ? highWatermarks[partition] : 0;
  }

  public void setHighWatermark(int partition, long offset) {
    if (partition >= highWatermarks.length) {
      highWatermarks = Arrays.copyOf(highWatermarks, partition + partition / 2 + 16);
    }
    highWatermarks[partition] = offset;
  }

  /** Enters a resource for the utilisation columns and the search for the bottleneck. */
  public void gauge(Gauge.Kind kind, String name, String remedy, Resource resource) {
    gauges.add(new Gauge(kind, name, remedy, resource));
  }

  /** Tells a listener each time a producer starts to hash its keys over more partitions. */
  public void onRemap(Consumer<Remap> listener) {
    remapListeners.add(listener);
  }

  public void remapped(Remap remap) {
    remapListeners.forEach(listener -> listener.accept(remap));
  }

  public List<Gauge> gauges() {
    return gauges;
  }
}
