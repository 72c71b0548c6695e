package org.partisim.model.capacity;

import org.partisim.model.measure.Findings;
import org.partisim.model.measure.Part;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.Metric;

/** Adds cost and disk need to a run's findings. */
public record Capacity(Environment env) implements Part {
  @Override
  public void finish(Findings findings) {
    findings.max(Metric.MONTHLY_COST_USD, MonthlyCost.of(env.scenario()));
    new Storage(env).report(findings);
  }
}
