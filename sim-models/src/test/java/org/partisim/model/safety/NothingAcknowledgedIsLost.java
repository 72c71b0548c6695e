package org.partisim.model.safety;

import static org.assertj.core.api.Assertions.assertThat;

import org.partisim.model.Simulator;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;

/** Applies where {@link RandomSchedule#keepsAcknowledgedRecords} holds. */
final class NothingAcknowledgedIsLost implements Checker {
  @Override
  public void finish(Simulator simulator, RunResult result) {
    assertThat(result.get(Metric.LOST_RECORDS)).as("NothingAcknowledgedIsLost").isZero();
  }
}
