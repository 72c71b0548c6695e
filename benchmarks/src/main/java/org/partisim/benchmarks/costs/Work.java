package org.partisim.benchmarks.costs;

import java.util.EnumMap;
import java.util.Map;

/** How many times a step paid each cost. */
record Work(Map<Cost, Double> counts) {
  static final Work NONE = new Work(Map.of());

  Work and(Cost cost, double count) {
    Map<Cost, Double> sum = new EnumMap<>(Cost.class);
    sum.putAll(counts);
    sum.merge(cost, count, Double::sum);
    return new Work(sum);
  }

  Work and(Work other) {
    Work sum = this;
    for (Map.Entry<Cost, Double> count : other.counts.entrySet()) {
      sum = sum.and(count.getKey(), count.getValue());
    }
    return sum;
  }
}
