package org.partisim.model.spec;

/**
 * A producer's settings once Kafka's rules between them have been applied. The producer, the disk
 * need, the bill and the outage meter all ask this, so that they agree.
 *
 * @param acks 0, 1 or {@link #ALL}
 * @param hashesKeys whether its records have keys that choose the partition
 */
public record ProducerConfig(
    ProducerSpec spec,
    Settings settings,
    int acks,
    boolean idempotent,
    int retries,
    int maxInFlight,
    boolean hashesKeys) {

  /** The value of {@code acks} that waits for the whole ISR. */
  public static final int ALL = -1;

  /** Brokers remember this many batches of an idempotent producer for each partition. */
  public static final int MOST_IDEMPOTENT_IN_FLIGHT = 5;

  public static ProducerConfig of(ClusterSpec cluster, ProducerSpec spec) {
    Settings settings = cluster.settings(spec.config(), spec.client());
    // Asking for idempotence brings acks=all and retries with it, whatever their defaults are.
    boolean demanded =
        settings.isStated(Setting.ENABLE_IDEMPOTENCE) && settings.flag(Setting.ENABLE_IDEMPOTENCE);
    String statedAcks = demanded ? "all" : settings.text(Setting.ACKS);
    int acks = statedAcks.equals("all") ? ALL : Integer.parseInt(statedAcks);
    int retries =
        demanded && !settings.isStated(Setting.RETRIES)
            ? Integer.MAX_VALUE
            : settings.integer(Setting.RETRIES);
    int maxInFlight =
        Math.min(
            settings.integer(Setting.MAX_IN_FLIGHT),
            demanded ? MOST_IDEMPOTENT_IN_FLIGHT : Integer.MAX_VALUE);
    boolean idempotent =
        settings.flag(Setting.ENABLE_IDEMPOTENCE)
            && acks == ALL
            && retries > 0
            && maxInFlight <= MOST_IDEMPOTENT_IN_FLIGHT;
    boolean hashesKeys =
        spec.keys().present()
            && !settings.flag(Setting.IGNORE_KEYS)
            && !settings.text(Setting.PARTITIONER_CLASS).equals("round-robin");
    return new ProducerConfig(spec, settings, acks, idempotent, retries, maxInFlight, hashesKeys);
  }

  /** The age at which a batch is given up. */
  public long deliveryTimeoutNanos() {
    return settings.nanos(Setting.DELIVERY_TIMEOUT_MS);
  }
}
