package org.partisim.model.autoscale;

import java.util.List;

/**
 * A way to choose a size. To add one, implement this in a public class with a public constructor
 * and name it in {@code META-INF/services/org.partisim.model.autoscale.Policy}. Runs share an
 * instance, so state belongs in the {@link Scaler}.
 */
public interface Policy {
  /** What scenarios call it. */
  String name();

  Target target();

  /** Its own options. Policies for groups and clusters also get {@code start-up}. */
  List<Option> options();

  /**
   * Makes the scaler for one run.
   *
   * @throws IllegalArgumentException if the options contradict each other
   */
  Scaler start(Options options);
}
