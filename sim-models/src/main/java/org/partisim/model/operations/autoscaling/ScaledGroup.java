package org.partisim.model.operations.autoscaling;

import java.util.stream.IntStream;
import org.partisim.model.autoscale.Options;
import org.partisim.model.autoscale.Policies;
import org.partisim.model.autoscale.Reading;
import org.partisim.model.client.ClientContext;
import org.partisim.model.operations.Group;

/** Scales a group's consumers. Each change pays for its rebalance, as any join or leave does. */
final class ScaledGroup extends Subject {
  private final Group group;
  private final BusyMeter busy;
  private final long startUpNanos;

  ScaledGroup(ClientContext context, Group group, Options options) {
    super(context);
    this.group = group;
    busy = new BusyMeter(context.simulation(), group.deployment()::busyNanos);
    startUpNanos = options.nanos(Policies.START_UP);
  }

  @Override
  String name() {
    return "group " + group.spec().name();
  }

  @Override
  Reading read() {
    return reading(
        group.deployment().size(),
        group,
        IntStream.range(0, group.subscription().size()),
        group::committed,
        busy.sinceLast());
  }

  @Override
  int resize(Reading reading, int wanted) {
    group.deployment().resize(wanted, startUpNanos);
    return wanted;
  }
}
