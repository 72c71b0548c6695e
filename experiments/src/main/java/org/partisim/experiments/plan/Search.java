package org.partisim.experiments.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.Study;

/** One question that {@code plan} can answer. Given the same results, it asks for the same runs. */
interface Search {
  /**
   * What a search found.
   *
   * @param paths what its points' values stand for
   * @param choice null if nothing meets the goals
   * @param study the choice as a scenario to run; null where the answer is only a figure
   * @param lines the answer in words
   */
  record Finding(
      List<String> paths, @Nullable Trial choice, @Nullable Study study, List<String> lines) {}

  Finding run(Bench bench);
}
