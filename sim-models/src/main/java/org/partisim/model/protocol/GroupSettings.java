package org.partisim.model.protocol;

import org.partisim.model.assignment.Assignor;
import org.partisim.model.assignment.Assignors;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/** A group's settings, from the consumers or the brokers as its protocol has it. */
public record GroupSettings(GroupSpec spec, Settings consumer, Settings broker) {
  public static GroupSettings of(ClusterSpec cluster, GroupSpec spec) {
    return new GroupSettings(
        spec, cluster.settings(spec.config(), Client.JAVA), cluster.settings());
  }

  public boolean classic() {
    return !consumer.text(Setting.GROUP_PROTOCOL).equalsIgnoreCase("consumer");
  }

  public Assignor assignor() {
    return classic()
        ? Assignors.classic(consumer.text(Setting.ASSIGNMENT_STRATEGY))
        : Assignors.remote(consumer.text(Setting.GROUP_REMOTE_ASSIGNOR));
  }

  /** Whether classic members keep their partitions while they rejoin. */
  public boolean cooperative() {
    return Assignors.allCooperative(consumer.text(Setting.ASSIGNMENT_STRATEGY));
  }

  public long heartbeatNanos() {
    return classic()
        ? consumer.nanos(Setting.HEARTBEAT_INTERVAL_MS)
        : broker.nanos(Setting.GROUP_CONSUMER_HEARTBEAT_INTERVAL_MS);
  }

  public long sessionNanos() {
    return classic()
        ? consumer.nanos(Setting.SESSION_TIMEOUT_MS)
        : broker.nanos(Setting.GROUP_CONSUMER_SESSION_TIMEOUT_MS);
  }

  /** Also how long a rebalance waits for a member. */
  public long maxPollNanos() {
    return consumer.nanos(Setting.MAX_POLL_INTERVAL_MS);
  }
}
