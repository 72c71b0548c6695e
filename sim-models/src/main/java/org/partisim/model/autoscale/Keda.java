package org.partisim.model.autoscale;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import java.util.List;

/** Consumers by lag, as KEDA's Kafka scaler and the Kubernetes HPA decide it, under their names. */
final class Keda implements Policy {
  @Override
  public String name() {
    return "keda";
  }

  @Override
  public Target target() {
    return Target.GROUP;
  }

  @Override
  public List<Option> options() {
    return ImmutableList.<Option>builder()
        .add(
            new Option(
                "lagThreshold", Option.Type.POSITIVE, "10", "The lag aimed at for each consumer."),
            new Option(
                "activationLagThreshold",
                Option.Type.COUNT,
                "0",
                "Lag above which the group counts as active."),
            new Option("minReplicaCount", Option.Type.COUNT, "0", "Fewest consumers."),
            new Option("maxReplicaCount", Option.Type.POSITIVE, "100", "Most consumers."),
            new Option(
                "pollingInterval",
                Option.Type.SECONDS,
                "30",
                "Time between KEDA's checks for activity."),
            new Option(
                "cooldownPeriod",
                Option.Type.SECONDS,
                "300",
                "Inactive time before scaling to zero."),
            new Option(
                "allowIdleConsumers",
                Option.Type.FLAG,
                "false",
                "Allows more consumers than partitions."),
            new Option(
                "excludePersistentLag",
                Option.Type.FLAG,
                "false",
                "Ignores partitions whose commit has not moved since the last reading."),
            new Option(
                "limitToPartitionsWithLag",
                Option.Type.FLAG,
                "false",
                "No more consumers than partitions with lag."),
            new Option(
                "ensureEvenDistributionOfPartitions",
                Option.Type.FLAG,
                "false",
                "Asks only for counts that divide the partitions."),
            new Option(
                "syncPeriod", Option.Type.SECONDS, "15", "Time between the HPA's decisions."),
            new Option(
                "tolerance",
                Option.Type.FRACTION,
                "0.1",
                "The HPA ignores a lag this close to its aim."))
        .addAll(HpaRules.options(HpaRules.UP))
        .addAll(HpaRules.options(HpaRules.DOWN))
        .build();
  }

  @Override
  public Scaler start(Options options) {
    options.checkOrder("minReplicaCount", "maxReplicaCount");
    checkArgument(
        !(options.flag("allowIdleConsumers") && options.flag("limitToPartitionsWithLag")),
        "KEDA refuses allowIdleConsumers together with limitToPartitionsWithLag");
    checkArgument(
        !(options.flag("ensureEvenDistributionOfPartitions")
            && options.flag("limitToPartitionsWithLag")),
        "KEDA refuses ensureEvenDistributionOfPartitions together with limitToPartitionsWithLag");
    return new KedaScaler(options);
  }
}
