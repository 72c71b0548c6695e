package org.partisim.model.measure;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.EventSpec;

/** A piece of the wired cluster that takes events or has something to report. */
public interface Part {
  /**
   * Acts on an event or watches what it causes; returns null if it does neither. Every part is
   * asked.
   */
  default @Nullable Effect handle(EventSpec event) {
    return null;
  }

  /** Brings its totals up to now with the work that has no events; called before any reading. */
  default void catchUp() {}

  /** Adds its columns to a step of the time series. */
  default void sample(Map<TimeStep.Series, Double> step) {}

  /** Reports at the end of the run. */
  default void finish(Findings findings) {}
}
