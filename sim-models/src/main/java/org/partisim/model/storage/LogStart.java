package org.partisim.model.storage;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.function.UnaryOperator;

/** Where a log begins, which retention, compaction and uploads move on. */
public final class LogStart {
  /** A place in a log. */
  public record Position(long offset, long bytes) {
    Position atMost(Position other) {
      return other.offset < offset ? other : this;
    }

    Position atLeast(Position other) {
      return other.bytes > bytes ? other : this;
    }
  }

  static final Position ZERO = new Position(0, 0);

  private Position expired;
  private Position readable;
  private Position local;
  private Position dirty;
  private long uploadedByte;

  LogStart(Position readable, Position local, Position dirty) {
    this.expired = readable;
    this.readable = readable;
    this.local = local;
    this.dirty = dirty;
  }

  /** Retention has deleted what came before this. */
  public Position expired() {
    return expired;
  }

  /** The oldest record that a consumer can get, from the disk or from remote storage. */
  public Position readable() {
    return readable;
  }

  /** The oldest record on the disk. */
  public Position local() {
    return local;
  }

  /** The oldest record that the cleaner has not seen. */
  public Position dirty() {
    return dirty.atLeast(local);
  }

  /** The bytes before this position have been sent to remote storage. */
  public long uploadedByte() {
    return uploadedByte;
  }

  public void upload(long bytes) {
    uploadedByte += bytes;
  }

  void expire(Position until) {
    if (until.bytes > readable.bytes) {
      expired = readable = until;
      local = local.atLeast(until);
    }
  }

  void offload(Position until) {
    checkArgument(
        until.bytes <= uploadedByte, "records must be uploaded before they leave the disk");
    local = local.atLeast(until);
  }

  void compact(Position firstKept, Position cleanedUntil) {
    readable = local = local.atLeast(firstKept);
    dirty = cleanedUntil;
  }

  void moveBack(UnaryOperator<Position> move) {
    expired = move.apply(expired);
    readable = move.apply(readable);
    local = move.apply(local);
    dirty = move.apply(dirty);
  }

  LogStart copyUpTo(Position end) {
    LogStart copy = new LogStart(readable.atMost(end), local.atMost(end), dirty.atMost(end));
    copy.expired = expired.atMost(end);
    copy.uploadedByte = Math.min(uploadedByte, end.bytes);
    return copy;
  }
}
