package org.partisim.model.capacity;

import java.util.function.Supplier;
import org.partisim.model.measure.Findings;
import org.partisim.model.measure.Part;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.Metric;

/** Adds cost and disk need to a run's findings. */
public record Capacity(Environment env, Supplier<Storage> storage) implements Part {
  @Override
  public void finish(Findings findings) {
    findings.max(Metric.MONTHLY_COST_USD, MonthlyCost.of(env.scenario()));
    storage.get().report(findings);
  }
}
