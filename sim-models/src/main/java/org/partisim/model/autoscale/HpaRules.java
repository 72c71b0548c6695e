package org.partisim.model.autoscale;

import static com.google.common.base.Preconditions.checkArgument;
import static org.partisim.core.Time.SECOND;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;

/** One direction of an HPA's {@code behavior} block, over Kubernetes' defaults. */
final class HpaRules {
  static final String UP = "behavior.scaleUp.";
  static final String DOWN = "behavior.scaleDown.";

  private record Step(boolean percent, int value, long periodNanos) {}

  private final int direction;
  private final long windowNanos;
  private final double tolerance;
  private final String select;
  private final List<Step> steps = new ArrayList<>();

  HpaRules(Options options, String prefix) {
    direction = prefix.equals(UP) ? 1 : -1;
    String window = prefix + "stabilizationWindowSeconds";
    windowNanos = options.has(window) ? options.nanos(window) : direction > 0 ? 0 : 300 * SECOND;
    tolerance =
        options.number(options.has(prefix + "tolerance") ? prefix + "tolerance" : "tolerance");
    String selectPolicy = prefix + "selectPolicy";
    select =
        options.has(selectPolicy) ? choice(options, selectPolicy, "Max", "Min", "Disabled") : "Max";
    while (options.has(prefix + "policies." + steps.size())) {
      String step = prefix + "policies." + steps.size() + ".";
      steps.add(
          new Step(
              choice(options, step + "type", "Pods", "Percent").equals("Percent"),
              options.count(step + "value"),
              options.intervalNanos(step + "periodSeconds")));
    }
    if (steps.isEmpty()) {
      checkArgument(!options.has(prefix + "policies"), "%spolicies must start at 0", prefix);
      steps.add(new Step(true, 100, 15 * SECOND));
      if (direction > 0) {
        steps.add(new Step(false, 4, 15 * SECOND));
      }
    }
  }

  static List<Option> options(String prefix) {
    return List.of(
        new Option(
            prefix + "stabilizationWindowSeconds",
            Option.Type.SECONDS,
            "",
            "How long a change must have been called for."),
        new Option(
            prefix + "tolerance", Option.Type.FRACTION, "", "The tolerance in this direction."),
        new Option(prefix + "selectPolicy", Option.Type.TEXT, "", "Max, Min or Disabled."),
        new Option(prefix + "policies.N.type", Option.Type.TEXT, "", "Pods or Percent."),
        new Option(
            prefix + "policies.N.value",
            Option.Type.POSITIVE,
            "",
            "The largest change in one period."),
        new Option(prefix + "policies.N.periodSeconds", Option.Type.SECONDS, "", "That period."));
  }

  private static String choice(Options options, String name, String... choices) {
    String text = options.text(name);
    return Arrays.stream(choices)
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "%s: expected one of %s, found '%s'"
                        .formatted(name, String.join(", ", choices), text)));
  }

  long windowNanos() {
    return windowNanos;
  }

  long memoryNanos() {
    return steps.stream().mapToLong(Step::periodNanos).reduce(windowNanos, Math::max);
  }

  double tolerance() {
    return tolerance;
  }

  /** The furthest that the count may go in this direction now, after the changes so far. */
  int limit(long now, int replicas, List<Hpa.Sample> changes) {
    if (select.equals("Disabled")) {
      return replicas;
    }
    LongSummaryStatistics allowed =
        steps.stream()
            .mapToLong(step -> direction * (reach(step, now, replicas, changes) - replicas))
            .summaryStatistics();
    long change = Math.max(0, select.equals("Max") ? allowed.getMax() : allowed.getMin());
    return Ints.saturatedCast(replicas + direction * change);
  }

  /** A step counts from the replicas that there were when its period began. */
  private long reach(Step step, long now, int replicas, List<Hpa.Sample> changes) {
    long start = replicas;
    for (Hpa.Sample change : Lists.reverse(changes)) {
      if (now - change.atNanos() >= step.periodNanos()) {
        break;
      }
      start -= change.replicas();
    }
    if (!step.percent()) {
      return start + (long) direction * step.value();
    }
    double scaled = start * (1 + direction * step.value() / 100.0);
    return (long) (direction > 0 ? Math.ceil(scaled) : scaled);
  }
}
