package org.partisim.model.measure;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.partisim.model.result.Metric;
import org.partisim.model.result.ScalingAction;

/** Collects what the parts report at the end of a run. */
public final class Findings {
  private final Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
  private final Set<String> notices = new LinkedHashSet<>();
  private final List<ScalingAction> scaling = new ArrayList<>();
  private final List<String> overloads = new ArrayList<>();

  private boolean producersHeldBack;

  /** Reports a value; the highest one reported counts. */
  public void max(Metric metric, double value) {
    metrics.merge(metric, value, Math::max);
  }

  /** Reports a value; their sum counts. */
  public void add(Metric metric, double value) {
    metrics.merge(metric, value, Double::sum);
  }

  public void notice(String text) {
    notices.add(text);
  }

  /** Marks the run overloaded. {@code what} is the thing still growing: "the lag of group g". */
  public void overloaded(String what) {
    overloads.add(what);
  }

  /** Notes that some producer could not send all that it wanted to. */
  public void holdProducersBack() {
    producersHeldBack = true;
  }

  public boolean producersHeldBack() {
    return producersHeldBack;
  }

  public void scaled(ScalingAction action) {
    scaling.add(action);
  }

  public Map<Metric, Double> metrics() {
    return metrics;
  }

  public List<String> notices() {
    return List.copyOf(notices);
  }

  public List<ScalingAction> scaling() {
    return scaling;
  }

  public List<String> overloads() {
    return overloads;
  }
}
