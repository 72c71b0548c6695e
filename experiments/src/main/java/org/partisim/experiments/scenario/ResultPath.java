package org.partisim.experiments.scenario;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Nearest;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Unit;

/**
 * Names one figure of the results: a column, or {@code topics.NAME.COLUMN} or {@code
 * groups.NAME.COLUMN}.
 *
 * @param entry the topic or group; empty for the cluster
 */
public record ResultPath(Scope scope, String entry, Column column) {
  public static ResultPath of(Column column) {
    return new ResultPath(Scope.CLUSTER, "", column);
  }

  /**
   * Reads a path. An entry's name may hold dots.
   *
   * @throws IllegalArgumentException saying what is wrong with it
   */
  public static ResultPath parse(String text) {
    int lastDot = text.lastIndexOf('.');
    for (Scope scope : List.of(Scope.TOPIC, Scope.GROUP)) {
      String start = scope.section() + ".";
      if (text.startsWith(start)) {
        checkArgument(lastDot > start.length(), "expected %sNAME.COLUMN", start);
        return new ResultPath(
            scope,
            text.substring(start.length(), lastDot),
            column(scope, text.substring(lastDot + 1)));
      }
    }
    return of(column(Scope.CLUSTER, text));
  }

  private static Column column(Scope scope, String typed) {
    String name = typed.toLowerCase(Locale.ROOT);
    Optional<Column> column = Column.find(name);
    if (column.isEmpty()) {
      List<String> names =
          Column.ALL.stream().filter(each -> scope.has(each.metric())).map(Column::name).toList();
      throw new IllegalArgumentException(
          "unknown result column " + Field.quote(typed) + "; " + Nearest.hint(name, names));
    }
    checkArgument(
        scope.has(column.get().metric()), "a %s has no %s of its own", scope.noun(), name);
    return column.get();
  }

  public Metric metric() {
    return column.metric();
  }

  public ResultPath with(Column other) {
    return new ResultPath(scope, entry, other);
  }

  /** An amount such as 50, 2s or 30%, in the unit of the column. */
  public Optional<Double> amount(String text) {
    return metric().unit() == Unit.SHARE
        ? Types.share(text)
        : Types.decimal(text)
            .map(BigDecimal::doubleValue)
            .or(() -> Goal.inColumnUnit(column.name(), text));
  }

  @Override
  public String toString() {
    return (scope == Scope.CLUSTER ? "" : scope.section() + "." + entry + ".") + column.name();
  }
}
