package org.partisim.model.broker;

import it.unimi.dsi.fastutil.ints.IntSet;
import org.partisim.core.Simulation;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/**
 * One side of a broker's throttle on moving replicas (ReplicationQuotaManager). All bytes of a
 * moving partition count against it, those of ordinary replication included, but only a replica
 * that is behind is held back.
 */
final class ReplicationQuota {
  private final Simulation simulation;
  private final SampledRate rate;
  private IntSet partitions = IntSet.of();
  private long bytesPerSecond;

  ReplicationQuota(Simulation simulation, Settings settings) {
    this.simulation = simulation;
    rate =
        new SampledRate(
            settings.integer(Setting.REPLICATION_QUOTA_WINDOW_NUM),
            settings.nanos(Setting.REPLICATION_QUOTA_WINDOW_SECONDS));
  }

  void set(long bytesPerSecond, IntSet partitions) {
    this.bytesPerSecond = bytesPerSecond;
    this.partitions = partitions;
  }

  boolean covers(int partition) {
    return bytesPerSecond > 0 && partitions.contains(partition);
  }

  void record(long bytes) {
    rate.record(simulation.now(), (double) bytes);
  }

  boolean isExceeded() {
    return bytesPerSecond > 0 && rate.excessNanos(simulation.now(), (double) bytesPerSecond) > 0;
  }
}
