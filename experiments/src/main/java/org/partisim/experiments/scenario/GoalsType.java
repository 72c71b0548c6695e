package org.partisim.experiments.scenario;

import com.google.common.collect.ImmutableMap;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Nearest;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.result.Metric;

/** The {@code goals} map: a limit, or a list of limits, for each result column. */
record GoalsType() implements Type<List<Goal>> {
  private static final String LIMIT = "a limit such as <= 50 or \">= 45\"";
  private static final ImmutableMap<String, Metric> COLUMNS = columns();

  /** The name of a numeric result column. */
  static final Type<String> COLUMN =
      new Type<>() {
        @Override
        public String expected() {
          return "a result column";
        }

        @Override
        public String read(Field field) {
          return column(field, field.text(expected()));
        }

        @Override
        public Map<String, Object> schema() {
          return Schemas.text(COLUMNS.keySet());
        }
      };

  private static ImmutableMap<String, Metric> columns() {
    ImmutableMap.Builder<String, Metric> columns = ImmutableMap.builder();
    for (Metric metric : Metric.values()) {
      columns.put(metric.column(), metric);
      if (metric.kind() == Metric.Kind.RATE) {
        columns.put("steady_" + metric.column(), metric);
      }
    }
    return columns.buildOrThrow();
  }

  private static String column(Field blamed, String typed) {
    String name = typed.toLowerCase(Locale.ROOT);
    if (!COLUMNS.containsKey(name)) {
      throw blamed.invalid(
          "unknown result column "
              + Field.quote(typed)
              + "; "
              + Nearest.hint(name, COLUMNS.keySet()));
    }
    return name;
  }

  @Override
  public String expected() {
    return "a map from result column to limit";
  }

  @Override
  public List<Goal> read(Field field) {
    List<Goal> goals = new ArrayList<>();
    field.readEntries(
        expected(),
        entry -> {
          String column = column(entry, entry.name());
          goals.addAll(entry.readItems(limit -> goal(column, limit)));
        });
    return List.copyOf(goals);
  }

  private static Goal goal(String column, Field field) {
    String text = field.text(LIMIT).replace("≤", "<=").replace("≥", ">=").replace("==", "=");
    for (Goal.Comparison comparison : Goal.Comparison.values()) {
      if (text.startsWith(comparison.symbol())) {
        String limit = text.substring(comparison.symbol().length()).strip();
        return new Goal(
            column,
            comparison,
            Types.decimal(limit)
                .map(BigDecimal::doubleValue)
                .or(() -> Goal.inColumnUnit(column, limit))
                .orElseThrow(() -> field.expected(LIMIT)));
      }
    }
    throw field.expected(LIMIT);
  }

  @Override
  public Step step(Field field, String path) {
    return new Step(path, Types.TEXT, false);
  }

  @Override
  public Map<String, Object> schema() {
    Map<String, Object> properties = new LinkedHashMap<>();
    COLUMNS.forEach(
        (name, metric) ->
            properties.put(
                name,
                ImmutableMap.of(
                    "description", metric.meaning(), "type", List.of("string", "array"))));
    return Schemas.object(properties, false);
  }
}
