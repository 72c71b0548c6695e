package org.partisim.model.broker;

import static org.partisim.core.Time.SECOND;

import com.google.common.primitives.Doubles;
import java.util.function.IntSupplier;
import org.partisim.core.RandomStream;
import org.partisim.model.infra.Node;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.profile.SystemCost;

/**
 * A broker's young collections, as G1 makes them. It sizes the young generation so that a pause
 * meets its goal, within 5% to 60% of the heap. Many partitions keep more objects alive, so the
 * generation shrinks and the pauses come often.
 */
final class GarbageCollector {
  private static final double LEAST_YOUNG_SHARE = 0.05;
  private static final double MOST_YOUNG_SHARE = 0.6;

  private final Node node;
  private final Hardware hardware;
  private final RandomStream random;
  private final IntSupplier activeReplicas;
  private final double bytesPerCpuNano;
  private final double threads;
  private double receivedBytes;
  private double collectAtBytes = Double.NaN;

  GarbageCollector(Node node, RandomStream random, IntSupplier activeReplicas) {
    this.node = node;
    this.random = random;
    this.activeReplicas = activeReplicas;
    hardware = node.host().hardware();
    bytesPerCpuNano =
        hardware.get(SystemCost.BROKER_ALLOCATION) * hardware.get(Machine.CPU_SPEED) / SECOND;
    // The JVM gives the collector every core up to eight, and five eighths of the rest.
    double cores = hardware.get(Machine.CORES);
    threads = Math.min(cores, 8 + (cores - 8) * 5 / 8);
  }

  /** Records have been read into the heap. Collects if the young generation is full. */
  void allocate(long bytes) {
    receivedBytes += (double) bytes;
    double allocated = allocatedBytes();
    if (!(allocated < collectAtBytes)) {
      collect(allocated);
    }
  }

  private double allocatedBytes() {
    return receivedBytes + node.cpu().usedNanos() * bytesPerCpuNano;
  }

  /** A young generation of some size, and the mean pause that collects it. */
  private record Young(double bytes, double pauseNanos) {}

  Stalls stalls(long now) {
    Young young = young();
    return new Stalls(allocatedBytes() / young.bytes / now, young.pauseNanos);
  }

  private Young young() {
    double survival =
        Math.min(
            hardware.get(SystemCost.GC_SURVIVAL),
            activeReplicas.getAsInt() * hardware.get(SystemCost.GC_SURVIVAL_REPLICA));
    double fixedNanos =
        hardware.cpuNanos(SystemCost.GC_PAUSE) + hardware.cpuNanos(SystemCost.GC_WORK) / threads;
    double nanosPerByte = survival * hardware.cpuNanos(SystemCost.GC_COPY_KIB) / 1024 / threads;
    double heap = hardware.heapBytes();
    double affordable =
        nanosPerByte == 0
            ? heap
            : (hardware.get(SystemCost.GC_PAUSE_GOAL) - fixedNanos) / nanosPerByte;
    double youngBytes =
        Doubles.constrainToRange(affordable, LEAST_YOUNG_SHARE * heap, MOST_YOUNG_SHARE * heap);
    return new Young(youngBytes, fixedNanos + youngBytes * nanosPerByte);
  }

  private void collect(double allocated) {
    Young young = young();
    if (Double.isNaN(collectAtBytes)) {
      // The run finds the young generation partly full.
      collectAtBytes = allocated + random.nextDouble() * young.bytes;
      return;
    }

    double pauseNanos = young.pauseNanos;
    long drawn =
        (long) random.lognormal(pauseNanos, pauseNanos * hardware.get(SystemCost.GC_SPREAD));
    node.pause(drawn);
    // One thread does the fixed part of the work, and all of them the rest.
    double serialShare = hardware.cpuNanos(SystemCost.GC_PAUSE) / pauseNanos;
    node.cpu().charge((long) (drawn * (serialShare + (1 - serialShare) * threads)));
    collectAtBytes = allocatedBytes() + young.bytes;
  }
}
