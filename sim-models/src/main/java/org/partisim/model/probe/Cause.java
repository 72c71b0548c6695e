package org.partisim.model.probe;

import org.jspecify.annotations.Nullable;
import org.partisim.model.metadata.PartitionState;

/** An instrument that is told of the controller's work on account of one event. */
public interface Cause {
  /** Work that no event asked for. */
  Cause NONE = new Cause() {};

  /** ZooKeeper writes or metadata records that change no partition. */
  default void onWrites(int count) {}

  default void onBusy(long nanos) {}

  /** A partition's change has entered the history, as one write. */
  default void onCommit(@Nullable PartitionState before, PartitionState after) {}

  /** A controller has begun to act on a broker's loss. */
  default void onDetected() {}

  /** The changes that take a broker out of service are all committed. */
  default void onRemoved(int broker) {}

  /** The changes that bring a broker into service are all committed. */
  default void onJoined(int broker) {}

  /** A new controller has been elected. */
  default void onSucceeded() {}
}
