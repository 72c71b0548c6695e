package org.partisim.model.operations.autoscaling;

import it.unimi.dsi.fastutil.longs.LongList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.partisim.model.autoscale.Options;
import org.partisim.model.autoscale.Policies;
import org.partisim.model.autoscale.Reading;
import org.partisim.model.client.ClientContext;
import org.partisim.model.infra.Node;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.EventTarget;
import org.partisim.model.spec.MetadataMode;

/** Scales the brokers, one at a time: the next decision waits until the replicas have moved. */
final class ScaledCluster extends Subject {
  private final Consumer<EventSpec> act;
  private final BooleanSupplier reassigning;
  private final long startUpNanos;
  private final long throttle;
  private final int fewest;
  private final BusyMeter busy;
  private boolean starting;
  private boolean changing;

  ScaledCluster(
      ClientContext context,
      Options options,
      Consumer<EventSpec> act,
      BooleanSupplier reassigning) {
    super(context);
    this.act = act;
    this.reassigning = reassigning;
    startUpNanos = options.nanos(Policies.START_UP);
    throttle = options.has(Policies.THROTTLE) ? (long) options.number(Policies.THROTTLE) : 0;
    int replicas = context.history().highestReplication();
    boolean combined = context.cluster().metadata() == MetadataMode.KRAFT_COMBINED;
    fewest = Math.max(replicas, combined ? context.cluster().controllers() : 1);
    busy =
        new BusyMeter(
            context.simulation(),
            () ->
                nodes()
                    .mapToDouble(
                        node -> (double) node.cpu().usedNanos() / node.host().cores().count())
                    .sum());
  }

  private Stream<Node> nodes() {
    return context.brokers().stream().map(BrokerProcess::node);
  }

  @Override
  String name() {
    return "cluster";
  }

  @Override
  @Nullable Reading read() {
    double busyBrokers = busy.sinceLast();
    int running = (int) nodes().filter(Node::isRunning).count();
    // An interval in which replicas were copied says little about the load.
    boolean disturbed = changing;
    changing = starting || reassigning.getAsBoolean();
    return disturbed || changing || running == 0
        ? null
        : new Reading(
            context.now(), running, LongList.of(), LongList.of(), Math.min(busyBrokers, running));
  }

  @Override
  int resize(Reading reading, int wanted) {
    if (wanted > reading.size()) {
      starting = true;
      context.simulation().after(startUpNanos, () -> change(EventSpec.Action.ADD_BROKER));
      return reading.size() + 1;
    }
    if (wanted < reading.size() && reading.size() > fewest) {
      change(EventSpec.Action.REMOVE_BROKER);
      return reading.size() - 1;
    }
    return reading.size();
  }

  private void change(EventSpec.Action action) {
    starting = false;
    changing = true;
    act.accept(
        EventSpec.of(context.simulation().scenarioClock().now(), action, EventTarget.CLUSTER)
            .withName("autoscale")
            .withThrottle(throttle));
  }
}
