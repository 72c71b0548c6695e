package org.partisim.model.autoscale;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.ScalingSpec;

/** Finds autoscaling policies by name: the built-in ones, then any that the class path provides. */
public final class Policies {
  public static final String START_UP = "start-up";
  public static final String THROTTLE = "throttle";

  private static final ImmutableList<Policy> BUILT_IN =
      ImmutableList.of(
          new Keda(), new PartitionsPerConsumer(), new PartitionsByLag(), new BrokersByCpu());

  private Policies() {}

  /**
   * The policies for a kind of target. The class path is searched only when iteration gets there.
   */
  public static Iterable<Policy> all(Target target) {
    return Iterables.filter(
        Iterables.concat(BUILT_IN, ServiceLoader.load(Policy.class)),
        policy -> policy.target() == target);
  }

  /**
   * A policy by name.
   *
   * @throws IllegalArgumentException listing the target's policies, if it has none of that name
   */
  public static Policy named(Target target, String name) {
    List<String> names = new ArrayList<>();
    for (Policy policy : all(target)) {
      if (policy.name().equalsIgnoreCase(name)) {
        return policy;
      }
      names.add(policy.name());
    }
    throw new IllegalArgumentException(
        "no autoscaling policy '%s' for a %s; the choices are %s"
            .formatted(name, Names.of(target), String.join(", ", names)));
  }

  /** Every option that a scenario may give a policy. */
  public static List<Option> options(Policy policy) {
    List<Option> options = new ArrayList<>(policy.options());
    if (policy.target() != Target.TOPIC) {
      options.add(
          new Option(
              START_UP,
              Option.Type.TIME,
              policy.target() == Target.GROUP ? "10s" : "2min",
              "From the decision until the new process runs."));
    }
    return options;
  }

  /**
   * Checks a scenario's policy and options, and returns them with the defaults filled in.
   *
   * @throws IllegalArgumentException saying what is wrong
   */
  public static ScalingSpec check(Target target, ScalingSpec spec) {
    Policy policy = named(target, spec.policy());
    Options options = read(policy, spec);
    policy.start(options);
    return new ScalingSpec(policy.name(), options.texts());
  }

  public static Options read(Policy policy, ScalingSpec spec) {
    return new Options(policy.name(), options(policy), spec.options());
  }
}
