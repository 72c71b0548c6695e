package org.partisim.model.controller.common;

import org.partisim.core.Routine;
import org.partisim.model.spec.Setting;

/** The timer on which a controller gives leadership back to the preferred replicas. */
public final class BalanceCheck {
  public final long periodNanos;
  private final ControllerContext context;
  private final Routine routine;
  private int checkedPosition;

  public BalanceCheck(ControllerContext context, Runnable check) {
    this.context = context;
    periodNanos = context.settings().nanos(Setting.LEADER_IMBALANCE_CHECK_SECONDS);
    routine = new Routine(periodNanos, () -> run(check), this::hasNews);
  }

  public void startAfter(long delayNanos) {
    context.simulation().scenarioClock().enrol(routine);
    context.simulation().after(delayNanos, routine);
  }

  public void stop() {
    context.simulation().scenarioClock().retire(routine);
  }

  private void run(Runnable check) {
    checkedPosition = context.history().end();
    startAfter(periodNanos);
    check.run();
  }

  private boolean hasNews() {
    return context.history().end() != checkedPosition && !context.index().displaced().isEmpty();
  }
}
