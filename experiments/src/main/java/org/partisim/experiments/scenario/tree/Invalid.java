package org.partisim.experiments.scenario.tree;

/**
 * Abandons one reading or check. The cause is already among the {@link Findings}, so whoever
 * catches this goes on to the next one.
 */
public final class Invalid extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Invalid() {
    super(null, null, false, false);
  }
}
