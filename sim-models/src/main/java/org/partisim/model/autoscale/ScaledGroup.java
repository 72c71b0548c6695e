package org.partisim.model.autoscale;

import java.util.stream.IntStream;
import org.partisim.model.group.Group;
import org.partisim.model.protocol.Environment;

/** Scales a group's consumers. Each change pays for its rebalance, as any join or leave does. */
final class ScaledGroup extends Subject {
  private final Group group;
  private final BusyMeter busy;
  private final long startUpNanos;

  ScaledGroup(Environment env, Group group, Options options) {
    super(env);
    this.group = group;
    busy = new BusyMeter(env.simulation(), group.fleet()::busyNanos);
    startUpNanos = options.nanos(Policies.START_UP);
  }

  @Override
  String name() {
    return "group " + group.spec().name();
  }

  @Override
  Reading read() {
    return reading(
        group.fleet().size(),
        group,
        IntStream.range(0, group.subscription().size()),
        group::committed,
        busy.sinceLast());
  }

  @Override
  int resize(Reading reading, int wanted) {
    group.fleet().resize(wanted, startUpNanos);
    return wanted;
  }
}
