package org.partisim.model.measure;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.partisim.model.result.Metric;

/** Follows what one event causes. */
public interface Effect {
  /** Reports at the end of the run. A metric whose cause is still going on is given as NaN. */
  Map<Metric, Double> metrics();

  /** What the event hit, such as {@code broker-2}, if its own subject doesn't say. */
  default @Nullable String subject() {
    return null;
  }
}
