package org.partisim.model.analysis;

import static org.partisim.core.Time.SECOND;

import org.partisim.model.result.Metric;
import org.partisim.model.spec.EventSpec;

/** Follows a rolling restart, by the processes that are back. */
final class Restarts extends Operation {
  private static final long WORTH_AWAITING_NANOS = 60 * SECOND;

  private final int processes;
  private final Runnable onEnd;
  private int back;
  private long lastBackAt;

  Restarts(Cluster cluster, EventSpec event, int processes, Runnable onEnd) {
    super(cluster, event, Metric.ROLLING_RESTART_MS);
    this.processes = processes;
    this.onEnd = onEnd;
    endIfAllAreBack();
  }

  void onBack() {
    back++;
    lastBackAt = cluster.scenarioTime();
    endIfAllAreBack();
  }

  private void endIfAllAreBack() {
    if (back == processes) {
      end();
      onEnd.run();
    }
  }

  @Override
  boolean hasPace() {
    return back > 0;
  }

  @Override
  boolean takesLong() {
    return hasPace() && remainingNanos() > WORTH_AWAITING_NANOS;
  }

  @Override
  double remainingNanos() {
    double each = (double) (lastBackAt - startedAt) / back;
    return back == 0
        ? Double.NaN
        : Math.max(0, each - (cluster.scenarioTime() - lastBackAt)) + each * (processes - back - 1);
  }
}
