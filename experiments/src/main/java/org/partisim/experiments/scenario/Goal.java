package org.partisim.experiments.scenario;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalDouble;
import org.partisim.model.profile.Quantity;
import org.partisim.model.result.Metric;

/** A limit on a figure of the results, such as {@code produce_latency_p99_ms <= 50}. */
public record Goal(ResultPath path, Comparison comparison, double limit) {
  /** How a result has to stand to the limit. */
  public enum Comparison {
    AT_MOST("<="),
    AT_LEAST(">="),
    BELOW("<"),
    ABOVE(">"),
    EQUAL("=");

    private final String symbol;

    Comparison(String symbol) {
      this.symbol = symbol;
    }

    public String symbol() {
      return symbol;
    }
  }

  /** Whether a result meets the goal. An absent one, NaN, meets none, unless it means never. */
  public boolean isMet(double result) {
    boolean never = Double.isNaN(result) && path.metric() == Metric.DISK_FULL_HOURS;
    double value = never ? Double.POSITIVE_INFINITY : result;
    return switch (comparison) {
      case AT_MOST -> value <= limit;
      case AT_LEAST -> value >= limit;
      case BELOW -> value < limit;
      case ABOVE -> value > limit;
      case EQUAL -> value == limit;
    };
  }

  public boolean isUpperLimit() {
    return comparison == Comparison.AT_MOST || comparison == Comparison.BELOW;
  }

  /** Whether every topic and group has to meet it, and not only all records together. */
  public boolean holdsForEach() {
    return path.scope() == Scope.CLUSTER && path.column().isLatency() && isUpperLimit();
  }

  /** An amount with a unit, such as 2s, in the unit that ends the column's name. */
  public static Optional<Double> inColumnUnit(String column, String text) {
    String unit =
        column.endsWith("_mb_per_s")
            ? "MB/s"
            : column.endsWith("_per_s") ? "/s" : column.substring(column.lastIndexOf('_') + 1);
    for (Quantity quantity : Quantity.values()) {
      OptionalDouble one = quantity.tryParse("1" + unit);
      OptionalDouble amount = quantity.tryParse(text);
      if (one.isPresent() && amount.isPresent() && Double.isFinite(amount.getAsDouble())) {
        return Optional.of(amount.getAsDouble() / one.getAsDouble());
      }
    }
    return Optional.empty();
  }

  /** As a scenario writes it: {@code <= 50}. */
  public String limitText() {
    return comparison.symbol + " " + BigDecimal.valueOf(limit).stripTrailingZeros().toPlainString();
  }

  @Override
  public String toString() {
    return path + " " + limitText();
  }
}
