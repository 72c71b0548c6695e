package org.partisim.model.broker;

import static org.partisim.core.Time.MILLISECOND;

import org.partisim.core.RandomStream;
import org.partisim.core.Simulation;
import org.partisim.core.resource.Disk;
import org.partisim.model.infra.Node;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.profile.SystemCost;

/**
 * What the kernel's write-back does to a broker. At each of the file system's commits, appends wait
 * behind the disk's queue, for longer the busier the disk is. And every log that has been written
 * to costs the disk some operations, however few bytes it got.
 */
final class WriteBack {
  /** A queue is finite, since beyond this the kernel slows the writers instead. */
  private static final double MOST_UTILISATION = 0.9;

  /** A volume takes this much in one operation. */
  private static final double OPERATION_BYTES = 256 * 1024;

  /** A log's segment and its two indexes. */
  private static final int FILES_PER_LOG = 3;

  private final Simulation simulation;
  private final Node node;
  private final Disk disk;
  private final RandomStream random;
  private final long intervalNanos;
  private final double stallNanos;
  private final double segmentStallNanos;

  /** The share of the dirty logs that are old enough to be written back in one interval. */
  private final double expiringShare;

  private double busyNanosAtCommit;
  private long writtenBytes;
  private int dirtyLogs;
  private long stalledUntil;
  private double utilisation;

  /** Counts the commits, so that a log can tell whether it has been written to since the last. */
  int commit = 1;

  WriteBack(Simulation simulation, Node node) {
    this.simulation = simulation;
    this.node = node;
    Hardware hardware = node.host().hardware();
    disk = node.host().disk();
    random = simulation.random("write-back of " + node.name());
    intervalNanos =
        Math.max(100 * MILLISECOND, (long) hardware.get(SystemCost.WRITE_BACK_INTERVAL));
    stallNanos = hardware.get(SystemCost.WRITE_BACK_STALL) * hardware.get(Machine.FSYNC);
    segmentStallNanos = hardware.get(SystemCost.SEGMENT_SYNC_STALL) * hardware.get(Machine.FSYNC);
    expiringShare = Math.min(1, intervalNanos / (2 * hardware.get(SystemCost.UNFLUSHED_TIME)));
  }

  void start() {
    long phase = 1 + random.nextLong(intervalNanos);
    simulation.after(phase, () -> commit(phase));
  }

  void onWrite(long bytes) {
    writtenBytes += bytes;
  }

  /** A log has had its first append since the last commit. */
  void onDirtied() {
    dirtyLogs++;
  }

  private void commit(long elapsedNanos) {
    simulation.after(intervalNanos, () -> commit(intervalNanos));
    utilisation = Math.min(MOST_UTILISATION, (disk.busyNanos() - busyNanosAtCommit) / elapsedNanos);
    busyNanosAtCommit = disk.busyNanos();

    if (writtenBytes > 0 && node.isRunning()) {
      stalledUntil = simulation.now() + varied(stallNanos(utilisation));
      disk.writeBack(
          Math.max(0, FILES_PER_LOG * dirtyLogs * expiringShare - writtenBytes / OPERATION_BYTES));
    }
    writtenBytes = 0;
    dirtyLogs = 0;
    commit++;
  }

  /** Draws the time that the syncs of a new segment take. */
  long segmentSyncNanos() {
    return varied(segmentStallNanos * utilisation);
  }

  double meanSegmentSyncNanos() {
    return segmentStallNanos * meanUtilisation();
  }

  Stalls stalls() {
    return new Stalls(1.0 / intervalNanos, stallNanos(meanUtilisation()));
  }

  private double meanUtilisation() {
    return Math.min(MOST_UTILISATION, disk.busyNanos() / simulation.now());
  }

  private double stallNanos(double busyShare) {
    return stallNanos * busyShare / (1 - busyShare);
  }

  private long varied(double nanos) {
    return (long) (nanos * random.between(0.5, 1.5));
  }

  /** How long an append that begins now has to wait. */
  long waitNanos() {
    return Math.max(0, stalledUntil - simulation.now());
  }
}
