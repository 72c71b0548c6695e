package org.partisim.model.autoscale;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Ints;
import java.util.List;

/**
 * More partitions when the lag is high and not falling. While it is low, it asks for as few as
 * would carry the load, which Kafka cannot do and the run reports as advice.
 */
final class PartitionsByLag implements Policy {
  @Override
  public String name() {
    return "lag";
  }

  @Override
  public Target target() {
    return Target.TOPIC;
  }

  @Override
  public List<Option> options() {
    return Paced.options(
        1000,
        "30s",
        "5min",
        new Option(
            "above", Option.Type.COUNT, "10000", "Lag that adds partitions, unless it is falling."),
        new Option(
            "below",
            Option.Type.COUNT,
            "",
            "Lag under which fewer are advised; half of above if unset."),
        new Option(
            "add", Option.Type.POSITIVE, "", "Partitions to add; the count doubles if unset."),
        new Option(
            "utilisation", Option.Type.FRACTION, "80%", "How busy the advice lets a consumer be."));
  }

  @Override
  public Scaler start(Options options) {
    if (options.has("below")) {
      options.checkOrder("below", "above");
    }
    checkArgument(options.number("utilisation") > 0, "utilisation must be above 0");
    return new Paced(options, new Rule(options)::decide);
  }

  private static final class Rule {
    private final Options options;
    private final int above;
    private final int below;
    private long lastLag;
    private double busiestWhileLow;

    Rule(Options options) {
      this.options = options;
      above = options.count("above");
      below = options.has("below") ? options.count("below") : above / 2;
    }

    Decision decide(Reading reading) {
      long lag = reading.lag();
      boolean falling = lag < lastLag;
      lastLag = lag;
      busiestWhileLow = lag < below ? Math.max(busiestWhileLow, reading.busy()) : 0;
      long size = reading.size();
      if (lag > above && !falling) {
        size += options.has("add") ? options.count("add") : size;
      } else if (lag < below) {
        size = Math.min(size, (long) Math.ceil(busiestWhileLow / options.number("utilisation")));
      }
      return new Decision(Ints.saturatedCast(size), "lag of " + lag + " records");
    }
  }
}
