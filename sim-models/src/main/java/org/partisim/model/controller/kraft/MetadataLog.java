package org.partisim.model.controller.kraft;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.Topic;

/**
 * The committed part of the metadata log, held once for all its copies. An offset counts batches.
 * Partition changes are in the {@link History}; this adds their sizes and the registrations.
 */
final class MetadataLog {
  /** The offset of a node that has just started, and needs a snapshot. */
  static final int NOTHING = -1;

  /** A PartitionChangeRecord with a new leader and ISR, in its record frame. */
  static final int RECORD_BYTES = 45;

  /** A PartitionRecord with three replicas and their directories, in its record frame. */
  private static final int SNAPSHOT_PARTITION_BYTES = 125;

  /** Totals up to an offset. */
  private record Mark(int position, long records, long copiedPartitions) {}

  private final History history;
  private final List<Mark> marks = new ArrayList<>(List.of(new Mark(0, 0, 0)));
  final Int2ObjectMap<Registration> registrations = new Int2ObjectLinkedOpenHashMap<>();

  /** The newest epoch with a leader. No older leader can reach a majority. */
  int epoch;

  MetadataLog(History history) {
    this.history = history;
  }

  int end() {
    return marks.size() - 1;
  }

  /** Ends a batch of so many records, whose partition changes have just entered the history. */
  void seal(long records) {
    Mark last = marks.get(end());
    IntSet topics = new IntOpenHashSet();
    long copied = 0;
    for (int position = last.position; position < history.end(); position++) {
      Topic topic = history.topicOf(history.change(position).partition());
      copied += topics.add(topic.id()) ? topic.partitionCount() : 0;
    }
    marks.add(new Mark(history.end(), last.records + records, last.copiedPartitions + copied));
  }

  /** The position in the history at an offset. */
  int position(int offset) {
    return marks.get(offset).position;
  }

  /** How many records a reader at {@code from} replays to reach {@code to}. */
  long records(int from, int to) {
    return from == NOTHING
        ? history.partitionCount()
        : marks.get(to).records - marks.get(from).records;
  }

  long bytes(int from, int to) {
    return records(from, to) * (from == NOTHING ? SNAPSHOT_PARTITION_BYTES : RECORD_BYTES);
  }

  /** The partitions of the topics that changed, since an image copies a changed topic whole. */
  long copiedPartitions(int from, int to) {
    return from == NOTHING
        ? 0
        : Math.min(
            history.partitionCount(),
            marks.get(to).copiedPartitions - marks.get(from).copiedPartitions);
  }
}
