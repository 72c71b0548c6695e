package org.partisim.model.storage;

/**
 * Where a log's segment files begin: every {@code size} bytes before and after {@code anchor}.
 * Segments are not objects, since only their number and their boundaries matter.
 */
public record Segments(long size, long anchor) {
  /** The first byte of the segment that holds a byte. */
  public long baseOf(long bytePosition) {
    return bytePosition - Math.floorMod(bytePosition - anchor, size);
  }

  /** The segments that hold a range of bytes. An empty log has one too. */
  public long count(long fromByte, long toByte) {
    return (baseOf(Math.max(fromByte, toByte - 1)) - baseOf(fromByte)) / size + 1;
  }
}
