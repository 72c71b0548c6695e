package org.partisim.model.autoscale;

import it.unimi.dsi.fastutil.longs.LongList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.partisim.model.network.Node;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.Environment;
import org.partisim.model.spec.EventSpec;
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
      Environment env, Options options, Consumer<EventSpec> act, BooleanSupplier reassigning) {
    super(env);
    this.act = act;
    this.reassigning = reassigning;
    startUpNanos = options.nanos(Policies.START_UP);
    throttle = options.has(Policies.THROTTLE) ? (long) options.number(Policies.THROTTLE) : 0;
    int replicas =
        env.history().families().stream()
            .mapToInt(family -> family.spec().replication())
            .max()
            .orElse(1);
    boolean combined = env.cluster().metadata() == MetadataMode.KRAFT_COMBINED;
    fewest = Math.max(replicas, combined ? env.cluster().controllers() : 1);
    busy =
        new BusyMeter(
            env.simulation(),
            () ->
                nodes()
                    .mapToDouble(
                        node -> (double) node.cpu().usedNanos() / node.host().cores().count())
                    .sum());
  }

  private Stream<Node> nodes() {
    return env.brokers().stream().map(BrokerProcess::node);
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
            env.now(), running, LongList.of(), LongList.of(), Math.min(busyBrokers, running));
  }

  @Override
  int resize(Reading reading, int wanted) {
    if (wanted > reading.size()) {
      starting = true;
      env.simulation().after(startUpNanos, () -> change(EventSpec.Action.ADD_BROKER));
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
    act.accept(new EventSpec("autoscale", env.now(), action, "", throttle));
  }
}
