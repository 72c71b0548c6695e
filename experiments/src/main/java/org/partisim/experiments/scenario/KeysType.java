package org.partisim.experiments.scenario;

import com.google.common.collect.ImmutableMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.spec.Keys;

/** The keys of a producer's records. */
record KeysType() implements Type<Keys> {
  private static final Key<Long> COUNT =
      Key.optional(
          "count",
          new Types.Whole(1, 1_000_000_000_000L),
          "Distinct keys, beside the hot ones. With only hot keys stated, the others all differ.");
  private static final Key<Double> ZIPF =
      Key.of(
          "zipf", new Types.Decimal(0, 10), 0, "The exponent of their popularity; 0 is uniform.");
  private static final Key<Map<String, Double>> HOT =
      Key.optional("hot", new HotKeys(), "Keys by name, each with its share of the records.");
  private static final Section SECTION = new Section(COUNT, ZIPF, HOT);
  private static final Type<Keys> WORDS =
      new Types.Choice<>(ImmutableMap.of("none", Keys.NONE, "random", Keys.RANDOM));

  @Override
  public String expected() {
    return "none, random, {count: N}, {count: N, zipf: S} or {hot: {KEY: SHARE}}";
  }

  @Override
  public Keys read(Field field) {
    if (field.isMap()) {
      SECTION.read(field);
      boolean onlyHot = field.has(HOT) && !field.has(COUNT) && !field.has(ZIPF);
      return new Keys(
          onlyHot ? Long.MAX_VALUE : field.require(COUNT),
          field.get(ZIPF),
          field.stated(HOT).orElse(Map.of()));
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

  private record HotKeys() implements Type<Map<String, Double>> {
    /** Shares that were rounded may add up to a little over the whole. */
    private static final double WHOLE = 1.001;

    @Override
    public String expected() {
      return "a map from key to share, such as {tenant-7: 20%}";
    }

    @Override
    public Map<String, Double> read(Field field) {
      Map<String, Double> shares = new LinkedHashMap<>();
      field.readEntries(expected(), entry -> shares.put(entry.name(), share(entry)));
      double sum = shares.values().stream().mapToDouble(Double::doubleValue).sum();
      if (sum > WHOLE) {
        throw field.invalid("the shares add up to " + Numbers.percent(sum) + " of the records");
      }
      return shares;
    }

    private static double share(Field entry) {
      String expected = "a share such as 20% or 0.2";
      return Types.share(entry.text(expected))
          .filter(share -> share > 0 && share <= 1)
          .orElseThrow(() -> entry.expected(expected));
    }

    @Override
    public Step step(Field field, String path) {
      return new Step(path, Types.TEXT, true);
    }

    @Override
    public Map<String, Object> schema() {
      return Schemas.object(Map.of(), Schemas.of("number", "string"));
    }
  }
}
