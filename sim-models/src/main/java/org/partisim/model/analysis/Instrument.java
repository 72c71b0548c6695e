package org.partisim.model.analysis;

import java.util.Map;
import org.partisim.model.result.TimeStep;

/** Something that has figures to report. */
interface Instrument {
  /** Adds its columns to a step of the time series. */
  default void sample(Map<TimeStep.Series, Double> step) {}

  /** Reports at the end of the run. */
  void finish(Findings findings);
}
