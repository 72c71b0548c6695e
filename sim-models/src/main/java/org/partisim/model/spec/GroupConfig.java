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
    return !spec.isShare() && !consumer.text(Setting.GROUP_PROTOCOL).equalsIgnoreCase("consumer");
  }

  /** The zone in which a consumer in {@code ownZone} asks to read, or -1 if it names none. */
  public int rack(int ownZone) {
    return spec.isShare() ? -1 : consumer.rack(ownZone);
  }

  /** Whether each consumer asks to read in the zone that it runs in. */
  public boolean readsInOwnZone() {
    return !spec.isShare() && consumer.text(Setting.CLIENT_RACK).equals("auto");
  }

  public long heartbeatNanos() {
    return classic()
        ? consumer.nanos(Setting.HEARTBEAT_INTERVAL_MS)
        : broker.nanos(
            spec.isShare()
                ? Setting.GROUP_SHARE_HEARTBEAT_INTERVAL_MS
                : Setting.GROUP_CONSUMER_HEARTBEAT_INTERVAL_MS);
  }

  public long sessionNanos() {
    return classic()
        ? consumer.nanos(Setting.SESSION_TIMEOUT_MS)
        : broker.nanos(
            spec.isShare()
                ? Setting.GROUP_SHARE_SESSION_TIMEOUT_MS
                : Setting.GROUP_CONSUMER_SESSION_TIMEOUT_MS);
  }

  /** Also how long a rebalance waits for a member. */
  public long maxPollNanos() {
    return consumer.nanos(Setting.MAX_POLL_INTERVAL_MS);
  }

  /** Whether a consumer whose next record has been deleted skips to the end of the log. */
  public boolean resetsToLatest() {
    return consumer.text(Setting.AUTO_OFFSET_RESET).matches("(?i)latest|largest|end");
  }

  /** Whether it waits for transactions to end, and skips those that were aborted. */
  public boolean readsCommitted() {
    return consumer
        .text(spec.isShare() ? Setting.SHARE_ISOLATION_LEVEL : Setting.ISOLATION_LEVEL)
        .equals("read_committed");
  }

  /** How long a share group's member has to acknowledge the records that it took. */
  public long lockNanos() {
    return consumer.isStated(Setting.SHARE_LOCK_MS)
        ? consumer.nanos(Setting.SHARE_LOCK_MS)
        : broker.nanos(Setting.GROUP_SHARE_LOCK_MS);
  }

  /** How far beyond a partition's oldest unacknowledged record a share group may read. */
  public int recordLocks() {
    return ownOrBrokers(Setting.SHARE_LOCKS, Setting.GROUP_SHARE_LOCKS);
  }

  /** The deliveries after which a share group gives a record up. */
  public int deliveryLimit() {
    return ownOrBrokers(Setting.SHARE_DELIVERIES, Setting.GROUP_SHARE_DELIVERIES);
  }

  private int ownOrBrokers(Setting own, Setting brokers) {
    return consumer.isStated(own) ? consumer.integer(own) : broker.integer(brokers);
  }
}
