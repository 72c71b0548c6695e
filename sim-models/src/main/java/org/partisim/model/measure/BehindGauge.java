package org.partisim.model.measure;

import java.util.function.Supplier;
import org.partisim.core.resource.Resource;

/**
 * How much of the time a reader spends on fetches that a size limit or the socket's window held
 * back. It joins the gauges the first time that happens, so readers that keep up cost nothing.
 */
public final class BehindGauge implements Resource {
  private final Meters meters;
  private final Gauge.Kind kind;
  private final Supplier<String> name;
  private final String remedy;
  private long lastResponseAt;
  private long behindNanos;

  public BehindGauge(Meters meters, Gauge.Kind kind, Supplier<String> name, String remedy) {
    this.kind = kind;
    this.meters = meters;
    this.name = name;
    this.remedy = remedy;
  }

  public void onResponse(long now, boolean full, long parkedNanos) {
    if (full && lastResponseAt > 0) {
      if (behindNanos == 0) {
        meters.gauge(kind, name.get(), remedy, this);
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
