package org.partisim.experiments.plan;

import org.partisim.experiments.scenario.Goal;

/** One question that {@code plan} can answer. Given the same results, it asks for the same runs. */
interface Search {
  Plan run(Judge judge);

  /** Whether a design has to meet a goal before the search looks at it further. */
  default boolean counts(Goal goal) {
    return true;
  }
}
