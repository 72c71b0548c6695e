package org.partisim.experiments.scenario;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.model.profile.Quantity;

/** How far into the traffic's shapes a run starts. It is empty for their busiest stretch. */
record StartType() implements Type<OptionalLong> {
  private static final String BUSIEST = "busiest";

  static final Key<OptionalLong> KEY =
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
  public OptionalLong read(Field field) {
    String text = field.text(expected());
    if (text.equalsIgnoreCase(BUSIEST)) {
      return OptionalLong.empty();
    }
    boolean early = text.startsWith("-");
    double nanos =
        Quantity.TIME
            .tryParse(text.substring(early ? 1 : 0))
            .orElseThrow(() -> Amount.refusal(field, expected()));
    if (!(nanos <= Long.MAX_VALUE / 4.0)) {
      throw field.expected(expected());
    }
    return OptionalLong.of(Math.round(early ? -nanos : nanos));
  }

  @Override
  public Map<String, Object> schema() {
    return Schemas.either(Schemas.text(List.of(BUSIEST, "9h")), Amount.TIME.schema());
  }
}
