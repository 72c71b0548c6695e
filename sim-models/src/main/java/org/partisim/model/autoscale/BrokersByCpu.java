package org.partisim.model.autoscale;

import java.util.List;

/** One broker more when the brokers' mean CPU use is high, and one fewer when it is low. */
final class BrokersByCpu implements Policy {
  @Override
  public String name() {
    return "cpu";
  }

  @Override
  public Target target() {
    return Target.CLUSTER;
  }

  @Override
  public List<Option> options() {
    return Paced.options(
        30,
        "1min",
        "5min",
        new Option("above", Option.Type.FRACTION, "80%", "Mean CPU use that adds a broker."),
        new Option("below", Option.Type.FRACTION, "30%", "Mean CPU use that removes one."),
        new Option(
            Policies.THROTTLE, Option.Type.BYTE_RATE, "", "Limits the copying of replicas."));
  }

  @Override
  public Scaler start(Options options) {
    options.checkOrder("below", "above");
    double above = options.number("above");
    double below = options.number("below");
    return new Paced(
        options,
        reading -> {
          double use = reading.busy() / reading.size();
          int step = use > above ? 1 : use < below ? -1 : 0;
          return new Decision(reading.size() + step, "CPU at " + Math.round(100 * use) + "%");
        });
  }
}
