package org.partisim.model.fetch;

import org.jspecify.annotations.Nullable;
import org.partisim.model.log.Log;

/** A partition that a consumer has been given. */
final class Assigned {
  final int partition;
  final Frontier.Mark mark;

  /** The next offset for the application; the buffer reaches from here to {@link #fetched}. */
  long position;

  long fetched;
  @Nullable Log log;

  /** Whether {@link #position} has changed since the last commit. */
  boolean moved;

  /** Its entry in a broker's session, or null while it waits for metadata. */
  Source.@Nullable Entry entry;

  @Nullable Assigned nextBuffered;

  /** The broker whose response is buffered. */
  @Nullable Source bufferedFrom;

  Assigned(int partition, long offset, Frontier.Mark mark) {
    this.partition = partition;
    this.mark = mark;
    position = fetched = offset;
  }

  /** Takes it out of its session, if it is in one. */
  void leave() {
    if (entry != null) {
      entry.forget();
      entry = null;
    }
  }

  /** Nothing of it is left in the buffer. */
  void unbuffer() {
    Source source = bufferedFrom;
    bufferedFrom = null;
    if (source != null) {
      source.onUsedUp();
    }
  }
}
