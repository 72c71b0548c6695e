package org.partisim.model.fetch;

import java.util.function.Supplier;
import org.partisim.core.resource.Resource;
import org.partisim.model.probe.ResourceProbe;
import org.partisim.model.result.ResourceId;

/**
 * How much of the time a reader spends on fetches that a size limit or the socket's window held
 * back. It joins the gauges the first time that happens, so readers that keep up cost nothing.
 */
final class BehindGauge implements Resource {
  private final ResourceProbe resources;
  private final Supplier<ResourceId> id;
  private long lastResponseAt;
  private long behindNanos;

  BehindGauge(ResourceProbe resources, Supplier<ResourceId> id) {
    this.resources = resources;
    this.id = id;
  }

  void onResponse(long now, boolean full, long parkedNanos) {
    if (full && lastResponseAt > 0) {
      if (behindNanos == 0) {
        resources.watch(id.get(), this);
      }
      behindNanos += now - lastResponseAt - parkedNanos;
    }
    lastResponseAt = now;
  }

  @Override
  public double busyNanos() {
    return (double) behindNanos;
  }
}
