package org.partisim.model.autoscale;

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
import org.partisim.model.group.Group;
import org.partisim.model.group.Groups;
import org.partisim.model.measure.Findings;
import org.partisim.model.measure.Part;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.Metric;
import org.partisim.model.result.ScalingAction;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.ScalingSpec;
import org.partisim.model.spec.TopicSpec;

/** Runs the policies of a scenario's groups, topics and cluster, and reports what they did. */
public final class Autoscalers implements Part {
  private final Environment env;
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
      Environment env, Groups groups, Consumer<EventSpec> act, BooleanSupplier reassigning) {
    this.env = env;
    for (Group group : groups.all()) {
      start(
          Target.GROUP, group.spec().autoscale(), options -> new ScaledGroup(env, group, options));
    }
    for (TopicSpec topic : env.scenario().topics()) {
      start(Target.TOPIC, topic.autoscale(), options -> new ScaledTopic(env, topic, groups, act));
    }
    start(
        Target.CLUSTER,
        env.cluster().autoscale(),
        options -> new ScaledCluster(env, options, act, reassigning));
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
        env.simulation().random("autoscaler " + subject.name()).nextLong(scaler.intervalNanos());
    // The first reading covers a whole interval, or start-up alone could decide it.
    env.simulation().after(scaler.intervalNanos() + phase, () -> evaluate(subject, scaler));
  }

  private void evaluate(Subject subject, Scaler scaler) {
    env.simulation().after(scaler.intervalNanos(), () -> evaluate(subject, scaler));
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
              Time.toSeconds(env.now()), subject.name(), reading.size(), size, decision.reason()));
      Integer last = lastDirections.put(subject.name(), direction);
      reversals += last != null && last != direction ? 1 : 0;
    }
  }

  @Override
  public void finish(Findings findings) {
    actions.forEach(findings::scaled);
    findings.add(Metric.SCALING_ACTIONS, actions.size());
    findings.add(Metric.SCALING_REVERSALS, reversals);
    scalers.forEach(
        (subject, scaler) -> {
          subject.finish(findings);
          scaler
              .heldBackBy()
              .ifPresent(
                  limit ->
                      findings.notice(
                          "The autoscaler of "
                              + subject.name()
                              + " ends held back by "
                              + limit
                              + "."));
        });
  }
}
