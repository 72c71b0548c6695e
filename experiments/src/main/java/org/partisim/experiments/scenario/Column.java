package org.partisim.experiments.scenario;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.Optional;
import org.partisim.model.result.Metric;

/** A numeric column of the results: a metric over one phase of a run. */
public record Column(Metric metric, Phase phase) {
  /** The span of a run that a rate or latency covers. */
  public enum Phase {
    /** From the end of warm-up on, events included. */
    WHOLE(""),
    /** From the end of warm-up to the first event. */
    STEADY("steady_"),
    /** Once the last event's outage and backlog are over. */
    SETTLED("settled_");

    private final String prefix;

    Phase(String prefix) {
      this.prefix = prefix;
    }
  }

  /** In file order: each metric, then the {@code steady_} twins, then the {@code settled_} ones. */
  public static final ImmutableList<Column> ALL = all();

  private static final ImmutableMap<String, Column> BY_NAME = Maps.uniqueIndex(ALL, Column::name);
  private static final int[][] INDEXES = indexes();

  private static ImmutableList<Column> all() {
    ImmutableList.Builder<Column> columns = ImmutableList.builder();
    for (Phase phase : Phase.values()) {
      for (Metric metric : Metric.values()) {
        if (phase == Phase.WHOLE || metric.kind() == Metric.Kind.RATE) {
          columns.add(new Column(metric, phase));
        }
      }
    }
    return columns.build();
  }

  private static int[][] indexes() {
    int[][] indexes = new int[Phase.values().length][Metric.values().length];
    for (int i = 0; i < ALL.size(); i++) {
      indexes[ALL.get(i).phase.ordinal()][ALL.get(i).metric.ordinal()] = i;
    }
    return indexes;
  }

  public static Column of(Metric metric) {
    return new Column(metric, Phase.WHOLE);
  }

  public static Optional<Column> find(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }

  public static Column named(String name) {
    return find(name)
        .orElseThrow(() -> new IllegalArgumentException("no result column '" + name + "'"));
  }

  public String name() {
    return phase.prefix + metric.column();
  }

  /** Its place in {@link #ALL}. */
  public int index() {
    return INDEXES[phase.ordinal()][metric.ordinal()];
  }

  /** The same metric over another phase, if it has phases. */
  public Column in(Phase other) {
    return metric.kind() == Metric.Kind.RATE ? new Column(metric, other) : this;
  }

  public boolean isLatency() {
    return metric.name().contains("LATENCY");
  }

  /** The twin that includes the wait behind a blocked {@code send}, or this one if it has none. */
  public Column wholeWait() {
    return find(phase.prefix + "full_" + metric.column()).orElse(this);
  }
}
