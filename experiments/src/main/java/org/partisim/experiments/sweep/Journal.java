package org.partisim.experiments.sweep;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.results.RunRows;

/**
 * The finished runs of one sweep, in a file that only grows. Each entry carries a checksum, so one
 * that a kill or a full disk cut short is dropped whole. Memory holds only where each entry starts.
 */
public final class Journal implements Closeable {
  /** Checksum and length; the run and its rows follow. */
  private static final int HEAD_BYTES = 2 * Integer.BYTES;

  private static final int RUN_BYTES = 2 * Integer.BYTES;

  private final RandomAccessFile file;
  private final Map<Run, Long> positions = new HashMap<>();
  private long end;

  /** Opens or starts a journal. Runs that failed are forgotten, so that they are tried again. */
  public Journal(Path path) throws IOException {
    file = new RandomAccessFile(path.toFile(), "rw");
    for (ByteBuffer entry = entryAt(0); entry != null; entry = entryAt(end)) {
      if (!rowsOf(entry).hasFailed()) {
        positions.put(new Run(entry.getInt(), entry.getInt()), end);
      }
      end += HEAD_BYTES + entry.capacity();
    }
    file.setLength(end);
  }

  private @Nullable ByteBuffer entryAt(long position) throws IOException {
    long available = file.length() - position - HEAD_BYTES;
    if (available < RUN_BYTES) {
      return null;
    }
    ByteBuffer head = ByteBuffer.allocate(HEAD_BYTES);
    file.seek(position);
    file.readFully(head.array());
    int checksum = head.getInt();
    int length = head.getInt();
    if (length < RUN_BYTES || length > available) {
      return null;
    }
    byte[] entry = new byte[length];
    file.readFully(entry);
    return checksum(entry, 0) == checksum ? ByteBuffer.wrap(entry) : null;
  }

  private static int checksum(byte[] bytes, int from) {
    CRC32 crc = new CRC32();
    crc.update(bytes, from, bytes.length - from);
    return (int) crc.getValue();
  }

  private static RunRows rowsOf(ByteBuffer entry) {
    byte[] rows = new byte[entry.capacity() - RUN_BYTES];
    entry.get(RUN_BYTES, rows);
    return RunRows.fromBytes(rows);
  }

  public synchronized int size() {
    return positions.size();
  }

  public synchronized boolean has(Run run) {
    return positions.containsKey(run);
  }

  /** Saves a run, unless it is saved already. */
  public synchronized void save(Run run, byte[] rows) {
    if (has(run)) {
      return;
    }
    ByteBuffer entry = ByteBuffer.allocate(HEAD_BYTES + RUN_BYTES + rows.length);
    entry
        .putInt(0)
        .putInt(RUN_BYTES + rows.length)
        .putInt(run.point())
        .putInt(run.replication())
        .put(rows);
    entry.putInt(0, checksum(entry.array(), HEAD_BYTES));
    try {
      file.seek(end);
      file.write(entry.array());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    positions.put(run, end);
    end += entry.capacity();
  }

  public synchronized RunRows read(Run run) {
    try {
      long position = requireNonNull(positions.get(run), "a run was never simulated");
      return rowsOf(requireNonNull(entryAt(position), "a saved run has been damaged"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    file.close();
  }
}
