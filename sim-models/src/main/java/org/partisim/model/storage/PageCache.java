package org.partisim.model.storage;

import static org.partisim.core.Time.NEVER;
import static org.partisim.core.Time.SECOND;

import java.util.Arrays;

/**
 * A machine's page cache. It keeps what was written or read last, so it holds each log back to the
 * same moment: the one since which a cacheful of bytes has passed through it.
 */
public final class PageCache {
  private static final int SLICES = 32;

  /** The time that stands for a slice which holds nothing, and so has pushed nothing out. */
  private static final long UNUSED_NANOS = NEVER / SLICES;

  private final long sliceBytes;

  /** How long each slice took to fill, as a ring. */
  private final long[] fillNanos = new long[SLICES];

  private int oldest;
  private long spanNanos;
  private long newestSince;
  private long newestBytes;

  /** Starts with the newest of {@code oldBytes}, which came in at a steady rate. */
  public PageCache(double capacityBytes, double oldBytes, double bytesPerSecond) {
    sliceBytes = Math.max(1, (long) (capacityBytes / SLICES));
    int used = (int) Math.min(SLICES, oldBytes / sliceBytes);
    Arrays.fill(fillNanos, UNUSED_NANOS);
    Arrays.fill(
        fillNanos,
        SLICES - used,
        SLICES,
        Math.min(UNUSED_NANOS, (long) (sliceBytes / bytesPerSecond * SECOND)));
    spanNanos = Arrays.stream(fillNanos).sum();
  }

  /** Bytes have been written, or read from the disk. */
  public void fill(long now, long bytes) {
    newestBytes += bytes;
    if (newestBytes >= sliceBytes) {
      long slices = newestBytes / sliceBytes;
      long each = (now - newestSince) / slices;
      for (int i = 0; i < Math.min(slices, SLICES); i++) {
        spanNanos += each - fillNanos[oldest];
        fillNanos[oldest] = each;
        oldest = (oldest + 1) % SLICES;
      }
      newestBytes %= sliceBytes;
      newestSince = now;
    }
  }

  /** Bytes came in at an even pace during skipped time, by which the rest is now older. */
  public void skip(long now, long nanos, long bytes) {
    newestSince -= nanos;
    fill(now, bytes);
  }

  /** What was written from this time on is in the cache. */
  public long holdsSince() {
    return newestSince - spanNanos + (long) ((double) fillNanos[oldest] * newestBytes / sliceBytes);
  }

  /** The machine has lost its memory. */
  public void clear(long now) {
    Arrays.fill(fillNanos, 0);
    spanNanos = 0;
    newestBytes = 0;
    newestSince = now;
  }
}
