package org.partisim.model.autoscale;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.partisim.model.group.Group;
import org.partisim.model.measure.Findings;
import org.partisim.model.protocol.Environment;

/** A group, topic or cluster as its autoscaler reads and resizes it. */
abstract class Subject {
  final Environment env;

  Subject(Environment env) {
    this.env = env;
  }

  /** Such as "group billing". */
  abstract String name();

  /** Returns null while an earlier change must finish first. */
  abstract @Nullable Reading read();

  /** Moves towards a wanted size as far as Kafka allows, and returns the size that it set. */
  abstract int resize(Reading reading, int wanted);

  void finish(Findings findings) {}

  /** A reading of some of a group's slots, with lags behind the given offsets. */
  final Reading reading(
      int size, Group group, IntStream slots, IntToLongFunction offsetOf, double busy) {
    LongList lags = new LongArrayList();
    LongList offsets = new LongArrayList();
    slots.forEach(
        slot -> {
          long offset = offsetOf.applyAsLong(slot);
          offsets.add(offset);
          lags.add(
              Math.max(
                  0, env.meters().highWatermark(group.subscription().partition(slot)) - offset));
        });
    return new Reading(env.now(), size, lags, offsets, busy);
  }
}
