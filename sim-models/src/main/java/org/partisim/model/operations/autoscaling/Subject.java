package org.partisim.model.operations.autoscaling;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.partisim.model.autoscale.Reading;
import org.partisim.model.client.ClientContext;
import org.partisim.model.operations.Group;
import org.partisim.model.protocol.ListOffsets;
import org.partisim.model.result.Notice;

/** A group, topic or cluster as its autoscaler reads and resizes it. */
abstract class Subject {
  final ClientContext context;

  Subject(ClientContext context) {
    this.context = context;
  }

  /** Such as "group billing". */
  abstract String name();

  /** Returns null while an earlier change must finish first. */
  abstract @Nullable Reading read();

  /** Moves towards a wanted size as far as Kafka allows, and returns the size that it set. */
  abstract int resize(Reading reading, int wanted);

  /** What a reader must know of it at the end of the run. */
  Optional<Notice> notice() {
    return Optional.empty();
  }

  /** A reading of some of a group's slots, with lags behind the given offsets. */
  final Reading reading(
      int size, Group group, IntStream slots, IntToLongFunction offsetOf, double busy) {
    LongList lags = new LongArrayList();
    LongList offsets = new LongArrayList();
    slots.forEach(
        slot -> {
          long offset = offsetOf.applyAsLong(slot);
          offsets.add(offset);
          int partition = group.subscription().partition(slot);
          lags.add(
              Math.max(
                  0, ListOffsets.latest(context.history(), context.brokers(), partition) - offset));
        });
    return new Reading(context.now(), size, lags, offsets, busy);
  }
}
