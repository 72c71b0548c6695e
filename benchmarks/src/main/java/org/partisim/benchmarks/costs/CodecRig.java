package org.partisim.benchmarks.costs;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.utils.internals.BufferSupplier;
import org.apache.kafka.common.utils.internals.ByteBufferOutputStream;

/** The four codecs at their default levels, on batches of generated JSON events. */
final class CodecRig implements Rig {
  private static final List<String> CODECS = List.of("lz4", "snappy", "zstd", "gzip");
  private static final List<Integer> BATCH_KIB = List.of(1, 16, 128);
  private static final int RECORD_BYTES = 256;
  private static final List<String> ACTIONS =
      List.of("view", "search", "add-to-cart", "checkout", "sign-in");
  private static final List<String> COUNTRIES = List.of("US", "DE", "IN", "BR", "JP", "FR", "GB");

  private final SplittableRandom random = new SplittableRandom(1);
  private final byte[] events = generateEvents(4 << 20);
  private final ByteBuffer compressed = ByteBuffer.allocate(256 << 10);
  private final byte[] restored = new byte[128 << 10];
  private final BufferSupplier buffers = BufferSupplier.create();

  private byte[] generateEvents(int bytes) {
    StringBuilder text = new StringBuilder();
    for (long time = 1_800_000_000_000L; text.length() < bytes; time += random.nextInt(20)) {
      text.append(
          String.format(
              Locale.ROOT,
              """
              {"id":"%016x","time":%d,"user":%d,"session":"%08x","action":"%s",\
              "page":"/products/%d","country":"%s","price":%.2f,"quantity":%d,\
              "agent":"Mozilla/5.0 (X11; Linux x86_64) Firefox/%d.0"}""",
              random.nextLong(),
              time,
              random.nextInt(1_000_000),
              random.nextInt(),
              ACTIONS.get(random.nextInt(ACTIONS.size())),
              random.nextInt(5000),
              COUNTRIES.get(random.nextInt(COUNTRIES.size())),
              random.nextDouble(200),
              random.nextInt(1, 4),
              random.nextInt(120, 130)));
    }
    return text.toString().getBytes(UTF_8);
  }

  @Override
  public void round(Samples samples) throws Exception {
    for (String name : CODECS) {
      Compression codec = Compression.of(name).build();
      for (int kib : BATCH_KIB) {
        int bytes = kib << 10;
        int from = random.nextInt(events.length - bytes);
        samples.time(work(name, kib), () -> compress(codec, from, bytes));
        samples.time(work(name + "_decompress", kib), () -> decompress(codec, bytes));
        checkState(Arrays.equals(events, from, from + bytes, restored, 0, bytes));
      }
    }
  }

  private static Work work(String prefix, int kib) {
    String name = prefix.toUpperCase(Locale.ROOT);
    return Cost.valueOf(name + "_BATCH").times(1).and(Cost.valueOf(name + "_KIB"), kib);
  }

  private void compress(Compression codec, int from, int bytes) throws IOException {
    var sink = new ByteBufferOutputStream(compressed.clear());
    try (OutputStream out = codec.wrapForOutput(sink, RecordBatch.CURRENT_MAGIC_VALUE)) {
      for (int done = 0; done < bytes; done += RECORD_BYTES) {
        out.write(events, from + done, RECORD_BYTES);
      }
    }
  }

  private void decompress(Compression codec, int bytes) throws IOException {
    try (InputStream in =
        codec.wrapForInput(compressed.flip(), RecordBatch.CURRENT_MAGIC_VALUE, buffers)) {
      for (int done = 0; done < bytes; done += RECORD_BYTES) {
        in.readNBytes(restored, done, RECORD_BYTES);
      }
    }
  }
}
