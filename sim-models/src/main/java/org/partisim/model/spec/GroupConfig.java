package org.partisim.model.spec;

/** A group's settings, from the consumers or the brokers as its protocol has it. */
public record GroupConfig(GroupSpec spec, Settings consumer, Settings broker) {
  public static GroupConfig of(ClusterSpec cluster, GroupSpec spec) {
    return new GroupConfig(
        spec,
        cluster.settings(spec.config(), spec.client(), spec.clientVersion()),
        cluster.settings());
  }

  public boolean classic() {
    return !consumer.text(Setting.GROUP_PROTOCOL).equalsIgnoreCase("consumer");
  }

  /** The zone in which a consumer in {@code ownZone} asks to read, or -1 if it names none. */
  public int rack(int ownZone) {
    return consumer.rack(ownZone);
  }

  /** Whether each consumer asks to read in the zone that it runs in. */
  public boolean readsInOwnZone() {
    return consumer.text(Setting.CLIENT_RACK).equals("auto");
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

  /** Whether a consumer whose next record has been deleted skips to the end of the log. */
  public boolean resetsToLatest() {
    return consumer.text(Setting.AUTO_OFFSET_RESET).matches("(?i)latest|largest|end");
  }
}
