package org.partisim.model.group;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.partisim.model.consumer.ConsumerProcess;
import org.partisim.model.coordinator.Coordinators;
import org.partisim.model.measure.Effect;
import org.partisim.model.measure.Findings;
import org.partisim.model.measure.Part;
import org.partisim.model.metadata.Topic;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.Metric;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;

/** All consumer groups of a run. */
public final class Groups implements Part {
  private final Environment env;
  private final Map<String, Group> groups = new LinkedHashMap<>();

  public Groups(Environment env) {
    this.env = env;
    if (env.scenario().groups().isEmpty()) {
      return;
    }
    Coordinators coordinators = new Coordinators(env);
    for (GroupSpec spec : env.scenario().groups()) {
      groups.put(spec.name(), new Group(env, spec, coordinators));
    }
    env.history()
        .observe(
            change -> {
              if (change.partitionEpoch() == 0) {
                groups.values().forEach(Group::onPartitionAdded);
              }
            });
  }

  public Collection<Group> all() {
    return groups.values();
  }

  @Override
  public @Nullable Effect handle(EventSpec event) {

    return switch (event.action()) {
      case ADD_CONSUMER, STOP_CONSUMER, KILL_CONSUMER, ROLLING_RESTART ->
          event.subject().isEmpty()
              ? null
              : requireNonNull(groups.get(event.subject())).handle(event);
      case ADD_PARTITIONS -> watchGrowth(event);
      default -> null;
    };
  }

  private @Nullable Effect watchGrowth(EventSpec event) {
    Topic first = env.history().family(event.subject()).topics().get(0);
    BooleanSupplier created =
        () -> env.history().partitionCount(first, env.history().end()) >= event.amount();
    List<Rebalance> rebalances =
        groups.values().stream()
            .filter(group -> group.spec().topics().contains(event.subject()))
            .map(group -> group.watch(created))
            .toList();
    return rebalances.isEmpty() ? null : () -> Rebalance.metrics(rebalances);
  }

  @Override
  public void sample(Map<TimeStep.Series, Double> step) {
    for (Group group : groups.values()) {
      step.merge(TimeStep.Series.LAG_RECORDS, (double) group.lag().step(), Double::sum);
      step.merge(TimeStep.Series.CONSUMERS, (double) group.fleet().running(), Double::sum);
      group
          .fleet()
          .processes()
          .mapToDouble(ConsumerProcess::partitionsOwned)
          .forEach(
              owned -> {
                step.merge(TimeStep.Series.PARTITIONS_PER_CONSUMER_MIN, owned, Math::min);
                step.merge(TimeStep.Series.PARTITIONS_PER_CONSUMER_MAX, owned, Math::max);
              });
    }
  }

  @Override
  public void finish(Findings findings) {
    Stream.of(
            Metric.MAX_LAG_RECORDS,
            Metric.CONSUMERS_MAX,
            Metric.CONSUMERS_FINAL,
            Metric.CONSUMER_HOURS,
            Metric.REPROCESSED_RECORDS)
        .forEach(metric -> findings.add(metric, 0));
    groups.values().forEach(group -> group.finish(findings));
  }
}
