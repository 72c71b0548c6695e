package org.partisim.model.autoscale;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.List;

/** As many consumers as give each at most a set number of partitions. */
final class PartitionsPerConsumer implements Policy {
  @Override
  public String name() {
    return "partitions-per-consumer";
  }

  @Override
  public Target target() {
    return Target.GROUP;
  }

  @Override
  public List<Option> options() {
    return Paced.options(
        10_000,
        "15s",
        "30s",
        new Option("partitions", Option.Type.POSITIVE, "3", "Most partitions for one consumer."));
  }

  @Override
  public Scaler start(Options options) {
    int each = options.count("partitions");
    return new Paced(
        options,
        reading ->
            new Decision(
                IntMath.divide(reading.partitions(), each, RoundingMode.CEILING),
                reading.partitions() + " partitions at " + each + " each"));
  }
}
