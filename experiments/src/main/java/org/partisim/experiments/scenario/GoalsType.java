package org.partisim.experiments.scenario;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Nearest;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;

/** The {@code goals} map: a limit, or a list of limits, for each figure of the results. */
record GoalsType() implements Type<List<Goal>> {
  private static final String LIMIT = "a limit such as <= 50 or \">= 45\"";

  /** The name of a numeric result column. */
  static final Type<Column> COLUMN =
      new Type<>() {
        @Override
        public String expected() {
          return "a result column";
        }

        @Override
        public Column read(Field field) {
          ResultPath path = path(field, field.text(expected()));
          if (path.scope() != Scope.CLUSTER) {
            throw field.expected(expected());
          }
          return path.column();
        }

        @Override
        public Map<String, Object> schema() {
          return Schemas.text(Lists.transform(Column.ALL, Column::name));
        }
      };

  private static ResultPath path(Field blamed, String typed) {
    try {
      return ResultPath.parse(typed);
    } catch (IllegalArgumentException e) {
      throw blamed.invalid(String.valueOf(e.getMessage()));
    }
  }

  /** Records each goal on a topic or group that the scenario lacks. */
  static void check(Field scenario) {
    Field goals = scenario.at(ScenarioSection.GOALS);
    for (Goal goal : scenario.get(ScenarioSection.GOALS)) {
      ResultPath path = goal.path();
      Set<String> names = scenario.at(path.scope().section()).node().entries().keySet();
      if (path.scope() != Scope.CLUSTER && !names.contains(path.entry())) {
        goals
            .at(path.toString())
            .invalid(
                "there is no %s %s%s"
                    .formatted(
                        path.scope().noun(),
                        Field.quote(path.entry()),
                        names.isEmpty() ? "" : "; " + Nearest.hint(path.entry(), names)));
      }
    }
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
          ResultPath path = path(entry, entry.name());
          goals.addAll(entry.readItems(limit -> goal(path, limit)));
        });
    return List.copyOf(goals);
  }

  private static Goal goal(ResultPath path, Field field) {
    String text = field.text(LIMIT).replace("≤", "<=").replace("≥", ">=").replace("==", "=");
    for (Goal.Comparison comparison : Goal.Comparison.values()) {
      if (text.startsWith(comparison.symbol())) {
        String limit = text.substring(comparison.symbol().length()).strip();
        return new Goal(
            path, comparison, path.amount(limit).orElseThrow(() -> field.expected(LIMIT)));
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
    Map<String, Object> limit = Schemas.of("string", "array");
    Map<String, Object> properties = new LinkedHashMap<>();
    for (Column column : Column.ALL) {
      properties.put(
          column.name(),
          ImmutableMap.builder()
              .put("description", column.metric().meaning())
              .putAll(limit)
              .buildOrThrow());
    }
    return ImmutableMap.<String, Object>builder()
        .putAll(Schemas.object(properties, false))
        .put("patternProperties", Map.of("^(topics|groups)\\..+\\.[a-z0-9_]+$", limit))
        .buildOrThrow();
  }
}
