package org.partisim.model.broker;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Simulation;
import org.partisim.core.resource.Disk;
import org.partisim.model.infra.Node;
import org.partisim.model.profile.ReplicaCost;
import org.partisim.model.spec.Feature;
import org.partisim.model.storage.PageCache;
import org.partisim.model.storage.Segments;

/**
 * A broker's files: which appends must be synced, and which reads miss the page cache. One thread's
 * appends or reads are added up and then paid for together.
 */
final class LogStore {
  /** An append this large adds entries to both index files, which a flush must sync too. */
  private static final int INDEX_INTERVAL_BYTES = 4096;

  private final Simulation simulation;
  private final Disk disk;
  private final PageCache cache;
  private final WriteBack writeBack;
  private final long rollNanos;
  private final boolean rollSyncs;
  private long cachedWriteBytes;
  private long syncedWriteBytes;
  private int syncs;
  private long rollingNanos;
  private long missedBytes;
  private int missedFiles;

  LogStore(BrokerContext context, Node node, PageCache cache) {
    this.simulation = context.simulation();
    this.cache = cache;
    disk = node.host().disk();
    writeBack = new WriteBack(simulation, node);
    writeBack.start();
    rollNanos = (long) node.host().hardware().get(ReplicaCost.ROLL_SEGMENT);
    rollSyncs =
        context.has(Feature.SYNCS_UNDER_LOG_LOCK) && !context.has(Feature.BACKGROUND_SEGMENT_SYNCS);
    node.onStop(
        () -> {
          if (node.isFrozen()) {
            cache.clear(simulation.now());
          }
        });
  }

  /** Call it once the replica's end includes the records. */
  void append(Replica replica, long records, long bytes) {
    if (replica.dirtiedIn != writeBack.commit) {
      replica.dirtiedIn = writeBack.commit;
      writeBack.onDirtied();
    }
    if (replica.needsUpkeep) {
      replica.broker.cleaner.onAppend(replica, bytes);
      replica.broker.remote.onAppend(replica);
    }
    if (replica.endByte > replica.rollAtByte) {
      roll(replica, bytes);
    }
    if ((replica.unflushedRecords += records) >= replica.flushRecords) {
      replica.unflushedRecords = 0;
      syncedWriteBytes += bytes;
      syncs += bytes < INDEX_INTERVAL_BYTES ? 1 : 3;
    } else {
      cachedWriteBytes += bytes;
    }
  }

  private void roll(Replica replica, long appendedBytes) {
    Segments segments = replica.log.segments();
    long base = segments.baseOf(replica.endByte - 1);
    if (base >= replica.endByte - appendedBytes && base > replica.log.start().local().bytes()) {
      rollingNanos += rollNanos + (rollSyncs ? writeBack.segmentSyncNanos() : 0);
    }
    replica.rollAtByte = base + segments.size();
  }

  /** Syncs a log from a background thread, which only the disk feels. */
  void flushInBackground(Replica replica) {
    replica.unflushedRecords = 0;
    disk.writeBack(3);
  }

  /** Rewrites a partition's leader epoch checkpoint: the file is synced, then its directory. */
  void checkpointEpoch() {
    syncs += 2;
  }

  /** How long the thread is blocked by the writes since the last call. */
  long finishWrites() {
    long blocked = rollingNanos;
    rollingNanos = 0;
    if (cachedWriteBytes > 0) {
      cache.fill(simulation.now(), cachedWriteBytes);
      writeBack.onWrite(cachedWriteBytes);
      blocked += Math.max(disk.write(cachedWriteBytes), writeBack.waitNanos());
      cachedWriteBytes = 0;
    }
    if (syncs > 0) {
      cache.fill(simulation.now(), syncedWriteBytes);
      blocked += disk.writeAndSync(syncedWriteBytes, syncs);
      syncedWriteBytes = 0;
      syncs = 0;
    }
    return blocked;
  }

  /**
   * Has a background thread read bytes from the disk and write others; returns how long it waits.
   */
  long copyInBackground(long coldBytes, long writtenBytes) {
    cache.fill(simulation.now(), coldBytes + writtenBytes);
    writeBack.onWrite(writtenBytes);
    return (coldBytes == 0 ? 0 : disk.read(coldBytes, 1))
        + (writtenBytes == 0 ? 0 : disk.write(writtenBytes));
  }

  /** What was written from this time on is in the page cache. */
  long cachedSince() {
    return cache.holdsSince();
  }

  /** Puts the bytes that were written during skipped time into the page cache. */
  void skip(long nanos, long bytes) {
    cache.skip(simulation.now(), nanos, bytes);
  }

  /** The stalls that its files cause: at the file system's commits, and when segments roll. */
  List<Stalls> stalls(Collection<Replica> replicas) {
    double segments = 0;
    for (Replica replica : replicas) {
      segments += (double) Math.max(0, replica.endByte) / replica.log.segments().size();
    }
    double eachRoll = rollNanos + (rollSyncs ? writeBack.meanSegmentSyncNanos() : 0);
    return List.of(writeBack.stalls(), new Stalls(segments / simulation.now(), eachRoll));
  }

  /** Reads records that were written at a time. Those that miss the cache then take room in it. */
  void read(long writtenAt, long bytes) {
    if (writtenAt < cache.holdsSince()) {
      cache.fill(simulation.now(), bytes);
      missedBytes += bytes;
      missedFiles++;
    }
  }

  /** The reads since the last call that have to come from the disk, or null if there are none. */
  @Nullable ColdRead takeMisses() {
    if (missedFiles == 0) {
      return null;
    }
    ColdRead read = new ColdRead(missedBytes, missedFiles);
    missedBytes = 0;
    missedFiles = 0;
    return read;
  }

  /** The part of one response that comes from the disk, a piece at a time. */
  final class ColdRead {
    private long bytes;
    private int files;
    private long lastPieceAt = simulation.now();

    private ColdRead(long bytes, int files) {
      this.bytes = bytes;
      this.files = files;
    }

    /** How long the next piece blocks its thread. The kernel has read ahead since the last. */
    long next(long pieceBytes) {
      long reading = Math.min(bytes, pieceBytes);
      if (reading == 0) {
        return 0;
      }
      int opened = (int) Math.ceil((double) files * reading / bytes);
      files -= opened;
      bytes -= reading;
      long now = simulation.now();
      long blocked = Math.max(0, disk.read(reading, opened) - Math.max(0, now - lastPieceAt));
      lastPieceAt = now + blocked;
      return blocked;
    }
  }
}
