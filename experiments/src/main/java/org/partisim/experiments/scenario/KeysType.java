package org.partisim.experiments.scenario;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.spec.Keys;

/** The keys of a producer's records. */
record KeysType() implements Type<Keys> {
  private static final Key<Long> COUNT =
      Key.required("count", new Types.Whole(1, 1_000_000_000_000L), "Distinct keys.");
  private static final Key<Double> ZIPF =
      Key.of(
          "zipf", new Types.Decimal(0, 10), 0, "The exponent of their popularity; 0 is uniform.");
  private static final Section SECTION = new Section(COUNT, ZIPF);
  private static final Type<Keys> WORDS =
      new Types.Choice<>(ImmutableMap.of("none", Keys.NONE, "random", Keys.RANDOM));

  @Override
  public String expected() {
    return "none, random, {count: N} or {count: N, zipf: S}";
  }

  @Override
  public Keys read(Field field) {
    if (field.isMap()) {
      SECTION.read(field);
      return new Keys(field.get(COUNT), field.get(ZIPF));
    }
    if (!field.text(expected()).matches("(?i)none|random")) {
      throw field.expected(expected());
    }
    return WORDS.read(field);
  }

  @Override
  public Step step(Field field, String path) {
    return SECTION.step(field, path);
  }

  @Override
  public Map<String, Object> schema() {
    return Schemas.either(WORDS.schema(), SECTION.schema());
  }
}
