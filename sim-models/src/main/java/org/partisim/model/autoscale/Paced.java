package org.partisim.model.autoscale;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A scaler made of a plain rule, held within limits and to a pause after each change. */
public final class Paced implements Scaler {
  private final Function<Reading, Decision> rule;
  private final int min;
  private final int max;
  private final long intervalNanos;
  private final long cooldownNanos;
  private int lastSize = -1;
  private long lastReadAt;
  private long quietUntil;
  private boolean capped;

  /** The options must include those of {@link #options}. */
  public Paced(Options options, Function<Reading, Decision> rule) {
    options.checkOrder("min", "max");
    this.rule = rule;
    min = options.count("min");
    max = options.count("max");
    intervalNanos = options.intervalNanos("interval");
    cooldownNanos = options.nanos("cooldown");
  }

  /** A policy's own options, followed by the limits and pace with the given defaults. */
  public static List<Option> options(int max, String interval, String cooldown, Option... own) {
    return ImmutableList.<Option>builder()
        .add(own)
        .add(new Option("min", Option.Type.POSITIVE, "1", "The smallest size."))
        .add(new Option("max", Option.Type.POSITIVE, String.valueOf(max), "The largest size."))
        .add(new Option("interval", Option.Type.TIME, interval, "Time between readings."))
        .add(new Option("cooldown", Option.Type.TIME, cooldown, "Least time between two changes."))
        .build();
  }

  @Override
  public long intervalNanos() {
    return intervalNanos;
  }

  @Override
  public long memoryNanos() {
    return cooldownNanos;
  }

  @Override
  public Optional<String> heldBackBy() {
    return capped ? Optional.of("max") : Optional.empty();
  }

  @Override
  public Decision decide(Reading reading) {
    // A decision can be refused, so the pause counts from one that took effect.
    if (lastSize >= 0 && reading.size() != lastSize) {
      quietUntil = lastReadAt + cooldownNanos;
    }
    lastSize = reading.size();
    lastReadAt = reading.nowNanos();
    Decision wanted = rule.apply(reading);
    capped = wanted.size() > max && reading.size() >= max;
    if (reading.nowNanos() < quietUntil) {
      return Decision.keep(reading);
    }
    int size = Ints.constrainToRange(wanted.size(), min, max);
    return wanted.size() == reading.size()
        ? new Decision(size, "outside min and max")
        : new Decision(size, wanted.reason());
  }
}
