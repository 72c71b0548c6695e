package org.partisim.model.operations.autoscaling;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Time;
import org.partisim.model.autoscale.Decision;
import org.partisim.model.autoscale.Options;
import org.partisim.model.autoscale.Policies;
import org.partisim.model.autoscale.Policy;
import org.partisim.model.autoscale.Reading;
import org.partisim.model.autoscale.Scaler;
import org.partisim.model.autoscale.Target;
import org.partisim.model.client.ClientContext;
import org.partisim.model.operations.Group;
import org.partisim.model.operations.Groups;
import org.partisim.model.result.Notice;
import org.partisim.model.result.ScalingAction;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.ScalingSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** Runs the policies of a scenario's groups, topics and cluster, and reports what they did. */
public final class Autoscalers {
  private static final double READINGS_AT_REST = 10;

  private final ClientContext context;
  private final Map<Subject, Scaler> scalers = new LinkedHashMap<>();
  private final List<ScalingAction> actions = new ArrayList<>();
  private final Map<String, Integer> lastDirections = new HashMap<>();
  private int reversals;

  /**
   * Starts the policies.
   *
   * @param act passes add-broker, remove-broker and add-partitions events to the cluster
   * @param reassigning whether replicas are being moved
   */
  public Autoscalers(
      Scenario scenario,
      ClientContext context,
      Groups groups,
      Consumer<EventSpec> act,
      BooleanSupplier reassigning) {
    this.context = context;
    for (Group group : groups.all()) {
      start(
          Target.GROUP,
          group.spec().autoscale(),
          options -> new ScaledGroup(context, group, options));
    }
    for (TopicSpec topic : scenario.topics()) {
      start(
          Target.TOPIC, topic.autoscale(), options -> new ScaledTopic(context, topic, groups, act));
    }
    start(
        Target.CLUSTER,
        context.cluster().autoscale(),
        options -> new ScaledCluster(context, options, act, reassigning));
  }

  private void start(Target target, @Nullable ScalingSpec spec, Function<Options, Subject> attach) {
    if (spec == null) {
      return;
    }
    Policy policy = Policies.named(target, spec.policy());
    Options options = Policies.read(policy, spec);
    Subject subject = attach.apply(options);
    Scaler scaler = policy.start(options);
    scalers.put(subject, scaler);
    long phase =
        context
            .simulation()
            .random("autoscaler " + subject.name())
            .nextLong(scaler.intervalNanos());
    // The first reading covers a whole interval, or start-up alone could decide it.
    context.simulation().after(scaler.intervalNanos() + phase, () -> evaluate(subject, scaler));
  }

  private void evaluate(Subject subject, Scaler scaler) {
    context.simulation().after(scaler.intervalNanos(), () -> evaluate(subject, scaler));
    Reading reading = subject.read();
    if (reading == null) {
      return;
    }
    Decision decision = scaler.decide(reading);
    int size = subject.resize(reading, Math.max(0, decision.size()));
    int direction = Integer.signum(size - reading.size());
    if (direction != 0) {
      actions.add(
          new ScalingAction(
              Time.toSeconds(context.simulation().scenarioClock().now()),
              subject.name(),
              reading.size(),
              size,
              decision.reason()));
      Integer last = lastDirections.put(subject.name(), direction);
      reversals += last != null && last != direction ? 1 : 0;
    }
  }

  /**
   * Policies that have changed nothing for this long under a constant load are taken to be at rest.
   */
  public long restNanos() {
    double longest =
        scalers.values().stream()
            .mapToDouble(
                scaler -> 2.0 * scaler.memoryNanos() + READINGS_AT_REST * scaler.intervalNanos())
            .max()
            .orElse(0);
    return (long) Math.min(longest, (double) Time.NEVER);
  }

  public List<ScalingAction> actions() {
    return actions;
  }

  /** The actions that went against the direction of the one before. */
  public int reversals() {
    return reversals;
  }

  public List<Notice> notices() {
    List<Notice> notices = new ArrayList<>();
    scalers.forEach(
        (subject, scaler) -> {
          subject.notice().ifPresent(notices::add);
          scaler
              .heldBackBy()
              .ifPresent(
                  option -> notices.add(new Notice.AutoscalerCapped(subject.name(), option)));
        });
    return notices;
  }
}
