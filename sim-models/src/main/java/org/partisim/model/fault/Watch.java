package org.partisim.model.fault;

import static org.partisim.core.Time.SECOND;

import java.util.ArrayList;
import java.util.List;
import org.partisim.model.controller.common.Causes;
import org.partisim.model.measure.PartitionWatcher;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.protocol.Environment;
import org.partisim.model.spec.Setting;

/**
 * Passes what brokers and producers report to the outages still going on, and only while there are
 * any.
 */
final class Watch implements PartitionWatcher {
  private final Environment env;
  private final List<Outage> outages = new ArrayList<>();

  /** No write stays unacknowledged for longer. */
  private final long longestWriteNanos;

  Watch(Environment env, Causes causes) {
    this.env = env;
    longestWriteNanos =
        env.scenario().producers().stream()
            .mapToLong(
                producer ->
                    env.cluster()
                        .settings(producer.config(), producer.client())
                        .nanos(Setting.DELIVERY_TIMEOUT_MS))
            .max()
            .orElse(0);
    causes.onServed(this::checkElections);
  }

  void add(Outage outage) {
    outages.add(outage);
    env.meters().watcher = this;
  }

  /** An outage's partitions can all commit, so only its stalled writes and slow brokers remain. */
  void removeLater(Outage outage) {
    env.simulation()
        .after(
            Math.max(SECOND, longestWriteNanos),
            () -> {
              if (outage.isElecting()) {
                removeLater(outage);
              } else if (outages.remove(outage) && outages.isEmpty()) {
                env.meters().watcher = null;
              }
            });
  }

  void checkElections() {
    outages.forEach(Outage::checkElection);
  }

  @Override
  public void onLeading(PartitionState state) {
    for (Outage outage : outages) {
      outage.onLeading(state);
    }
  }

  @Override
  public void onReplicating(PartitionState state) {
    for (Outage outage : outages) {
      outage.onReplicating(state);
    }
  }

  @Override
  public void onAcknowledged(int partition, long createdAt) {
    for (Outage outage : outages) {
      outage.onAcknowledged(partition, createdAt);
    }
  }

  @Override
  public void onUnacknowledged(int partition, long createdAt) {
    for (Outage outage : outages) {
      outage.onUnacknowledged(partition, createdAt);
    }
  }
}
