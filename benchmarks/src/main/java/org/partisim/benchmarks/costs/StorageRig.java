package org.partisim.benchmarks.costs;

import static com.google.common.base.Preconditions.checkState;
import static org.partisim.benchmarks.costs.Cost.CLEAN_KIB;
import static org.partisim.benchmarks.costs.Cost.CLEAN_LOG;
import static org.partisim.benchmarks.costs.Cost.CLEAN_RECORD;
import static org.partisim.benchmarks.costs.Cost.LOAD_LOG;
import static org.partisim.benchmarks.costs.Cost.LOAD_SEGMENT;
import static org.partisim.benchmarks.costs.Cost.RECOVER_BATCH;
import static org.partisim.benchmarks.costs.Cost.RECOVER_KIB;
import static org.partisim.benchmarks.costs.Cost.RECOVER_SEGMENT;
import static org.partisim.benchmarks.costs.Cost.ROLL_SEGMENT;
import static org.partisim.benchmarks.costs.Cost.ROLL_SEGMENT_DELAY;

import com.google.common.io.Closer;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.server.util.KafkaScheduler;
import org.apache.kafka.storage.internals.log.Cleaner;
import org.apache.kafka.storage.internals.log.LogConfig;
import org.apache.kafka.storage.internals.log.LogDirFailureChannel;
import org.apache.kafka.storage.internals.log.LogToClean;
import org.apache.kafka.storage.internals.log.ProducerStateManagerConfig;
import org.apache.kafka.storage.internals.log.SkimpyOffsetMap;
import org.apache.kafka.storage.internals.log.UnifiedLog;
import org.apache.kafka.storage.internals.utils.Throttler;
import org.apache.kafka.storage.log.metrics.BrokerTopicStats;

/** A log's rarer work: rolling, loading, recovering and compacting. All data is in the cache. */
final class StorageRig implements Rig {
  private static final int CLEANER_BUFFER_BYTES = 512 << 10;
  private static final List<Shape> SHAPES =
      List.of(
          new Shape(1, new Batches(2, 1, 100), true),
          new Shape(10, new Batches(2, 1, 100), false),
          new Shape(1, new Batches(2000, 1, 100), false),
          new Shape(1, new Batches(100, 200, 10), true),
          new Shape(1, new Batches(200, 2, 8000), true));

  private final File folder;
  private final LogConfig config = new LogConfig(Map.of("cleanup.policy", "compact"));
  private final BrokerTopicStats stats = new BrokerTopicStats();
  private final Cleaner cleaner;

  /** It is never started, so the flush that follows a roll is skipped. */
  private final KafkaScheduler scheduler = new KafkaScheduler(1);

  /** A log of so many full segments, each holding the same batches, and whether to compact it. */
  private record Shape(int segments, Batches each, boolean cleaned) {
    Batches all() {
      return new Batches(segments * each.count(), each.recordsEach(), each.recordBytes());
    }
  }

  StorageRig(Closer closer) throws IOException, NoSuchAlgorithmException {
    folder = Rig.scratchFolder(closer).resolve("events-0").toFile();
    cleaner =
        new Cleaner(
            0,
            new SkimpyOffsetMap(8 << 20),
            CLEANER_BUFFER_BYTES,
            2 * CLEANER_BUFFER_BYTES,
            0.9,
            new Throttler(Double.MAX_VALUE, 300, "cleaner-io", "bytes", Time.SYSTEM),
            Time.SYSTEM,
            partition -> {});
  }

  @Override
  public void round(Samples samples) throws Exception {
    for (Shape shape : SHAPES) {
      Batches all = shape.all();
      write(samples, shape);
      // The log also has its empty active segment.
      int segments = shape.segments() + 1;
      Work loading = LOAD_LOG.times(1).and(LOAD_SEGMENT, segments);
      load(samples, loading, true, all).close();
      Work recovering =
          loading
              .and(RECOVER_SEGMENT, segments)
              .and(RECOVER_BATCH, all.count())
              .and(RECOVER_KIB, all.kib());
      try (UnifiedLog log = load(samples, recovering, false, all)) {
        if (shape.cleaned()) {
          clean(samples, log, all);
        }
      }
      Utils.delete(folder);
    }
  }

  private void write(Samples samples, Shape shape) throws Exception {
    Batches batches = shape.each();
    byte[] value = new byte[batches.recordBytes()];
    int keys = shape.all().records() / 2;
    try (UnifiedLog log = open(true)) {
      for (int segment = 0; segment < shape.segments(); segment++) {
        for (int batch = 0; batch < batches.count(); batch++) {
          SimpleRecord[] records = new SimpleRecord[batches.recordsEach()];
          for (int i = 0; i < records.length; i++) {
            long key = (log.logEndOffset() + i) % keys;
            byte[] keyBytes = ByteBuffer.allocate(Batches.KEY_BYTES).putLong(key).array();
            records[i] = new SimpleRecord(System.currentTimeMillis(), keyBytes, value);
          }
          log.appendAsLeader(MemoryRecords.withRecords(Compression.NONE, records), 0);
        }
        long start = System.nanoTime();
        Usage roll = Usage.of(log::roll);
        samples.add(ROLL_SEGMENT_DELAY.times(1), Usage.delaySince(start));
        samples.add(ROLL_SEGMENT.times(1), roll);
      }
    }
  }

  private UnifiedLog load(Samples samples, Work work, boolean cleanShutdown, Batches held)
      throws IOException {
    Usage start = Usage.soFar();
    UnifiedLog log = open(cleanShutdown);
    samples.add(work, Usage.since(start));
    checkState(log.logEndOffset() == held.records(), "The log lost records.");
    return log;
  }

  private void clean(Samples samples, UnifiedLog log, Batches dirty) throws Exception {
    long bytesBefore = log.size();
    log.updateHighWatermark(log.logEndOffset());
    samples.time(
        CLEAN_LOG.times(1).and(CLEAN_RECORD, dirty.records()).and(CLEAN_KIB, dirty.kib()),
        () -> cleaner.clean(new LogToClean(log, 0, log.logEndOffset(), false)));
    checkState(log.size() < bytesBefore, "The cleaner removed nothing.");
  }

  private UnifiedLog open(boolean cleanShutdown) throws IOException {
    return UnifiedLog.create(
        folder,
        config,
        0,
        0,
        scheduler,
        stats,
        Time.SYSTEM,
        Integer.MAX_VALUE,
        new ProducerStateManagerConfig(Integer.MAX_VALUE, false),
        Integer.MAX_VALUE,
        new LogDirFailureChannel(1),
        cleanShutdown,
        Optional.empty());
  }
}
