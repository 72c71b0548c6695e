package org.partisim.experiments.scenario;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.BusiestStretch;
import org.partisim.model.spec.Scenario;

/** Where in the traffic's shapes a run starts: at a time, or so that it covers the busiest one. */
record StartType() implements Type<UnaryOperator<Scenario>> {
  private static final String BUSIEST = "busiest";

  static final Key<UnaryOperator<Scenario>> KEY =
      Key.optional(
              "start",
              new StartType(),
              "How far into the rates' shapes the run starts. With `busiest`, a shape that is longer than the run is simulated at its busiest stretch.")
          .derived(
              "busiest, or 0s in a file that states version 1",
              scenario ->
                  scenario.stated(FormatVersion.KEY).equals(Optional.of(1)) ? "0s" : BUSIEST);

  @Override
  public String expected() {
    return "busiest, or a time such as 9h";
  }

  @Override
  public UnaryOperator<Scenario> read(Field field) {
    String text = field.text(expected());
    if (text.equalsIgnoreCase(BUSIEST)) {
      return BusiestStretch::atBusiest;
    }
    boolean early = text.startsWith("-");
    double nanos =
        Quantity.TIME
            .tryParse(text.substring(early ? 1 : 0))
            .orElseThrow(() -> Amount.refusal(field, expected()));
    if (!(nanos <= Long.MAX_VALUE / 4.0)) {
      throw field.expected(expected());
    }
    return scenario -> BusiestStretch.startingAt(scenario, Math.round(early ? -nanos : nanos));
  }

  @Override
  public Map<String, Object> schema() {
    return Schemas.either(Schemas.text(List.of(BUSIEST, "9h")), Amount.TIME.schema());
  }
}
