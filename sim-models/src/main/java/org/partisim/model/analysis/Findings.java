package org.partisim.model.analysis;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;

/** Collects what the instruments report at the end of a run. */
final class Findings {
  private final Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
  private final Map<String, Map<Metric, Double>> topics = new HashMap<>();
  private final Map<String, Map<Metric, Double>> groups = new HashMap<>();
  private final Set<Notice> notices = new LinkedHashSet<>();

  Findings() {
    for (Metric metric : Metric.values()) {
      if (metric.aggregation() != Metric.Aggregation.HIGHEST) {
        metrics.put(metric, 0.0);
      }
    }
  }

  /** Reports a value, which joins earlier ones by the metric's own aggregation. */
  void report(Metric metric, double value) {
    merge(metrics, metric, value);
  }

  /** Reports a value for the run and for one topic entry. */
  void reportForTopic(String topic, Metric metric, double value) {
    report(metric, value);
    merge(ofTopic(topic), metric, value);
  }

  /** Reports a value for the run and for one group. */
  void reportForGroup(String group, Metric metric, double value) {
    report(metric, value);
    merge(ofGroup(group), metric, value);
  }

  private static void merge(Map<Metric, Double> into, Metric metric, double value) {
    into.merge(metric, value, metric.aggregation()::merge);
  }

  void notice(Notice notice) {
    notices.add(notice);
  }

  boolean isOverloaded() {
    return metrics.getOrDefault(Metric.OVERLOADED, 0.0) > 0;
  }

  Map<Metric, Double> metrics() {
    return metrics;
  }

  Map<Metric, Double> ofTopic(String topic) {
    return topics.computeIfAbsent(topic, name -> new EnumMap<>(Metric.class));
  }

  Map<Metric, Double> ofGroup(String group) {
    return groups.computeIfAbsent(group, name -> new EnumMap<>(Metric.class));
  }

  List<Notice> notices() {
    return List.copyOf(notices);
  }
}
