package org.partisim.model.broker;

import org.partisim.core.Simulation;
import org.partisim.core.resource.Disk;
import org.partisim.model.infra.Node;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.storage.PageCache;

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
  private long cachedWriteBytes;
  private long syncedWriteBytes;
  private int syncs;
  private long missedBytes;
  private int missedFiles;

  LogStore(Simulation simulation, Node node, PageCache cache) {
    this.simulation = simulation;
    this.cache = cache;
    disk = node.host().disk();
    node.onStop(
        () -> {
          if (node.isFrozen()) {
            cache.clear(simulation.now());
          }
        });
  }

  void append(Replica replica, long records, long bytes) {
    cache.fill(simulation.now(), bytes);
    TopicFamily family = replica.family;
    if (family.flushes()
        && ((replica.unflushedRecords += records) >= family.flushRecords()
            || simulation.now() - replica.flushedAt >= family.flushNanos())) {
      replica.unflushedRecords = 0;
      replica.flushedAt = simulation.now();
      syncedWriteBytes += bytes;
      syncs += bytes < INDEX_INTERVAL_BYTES ? 1 : 3;
    } else {
      cachedWriteBytes += bytes;
    }
  }

  /** Rewrites a partition's leader epoch checkpoint: the file is synced, then its directory. */
  void checkpointEpoch() {
    syncs += 2;
  }

  /** How long the thread is blocked by the writes since the last call. */
  long finishWrites() {
    long blocked = cachedWriteBytes == 0 ? 0 : disk.write(cachedWriteBytes);
    cachedWriteBytes = 0;
    if (syncs > 0) {
      blocked += disk.writeAndSync(syncedWriteBytes, syncs);
      syncedWriteBytes = 0;
      syncs = 0;
    }
    return blocked;
  }

  /** What was written from this time on is in the page cache. */
  long cachedSince() {
    return cache.holdsSince();
  }

  /** Reads records that were written at a time. Those that miss the cache then take room in it. */
  void read(long writtenAt, long bytes) {
    if (writtenAt < cache.holdsSince()) {
      cache.fill(simulation.now(), bytes);
      missedBytes += bytes;
      missedFiles++;
    }
  }

  /** How long the thread is blocked by the reads since the last call. */
  long finishReads() {
    if (missedFiles == 0) {
      return 0;
    }
    long blocked = disk.read(missedBytes, missedFiles);
    missedBytes = 0;
    missedFiles = 0;
    return blocked;
  }
}
