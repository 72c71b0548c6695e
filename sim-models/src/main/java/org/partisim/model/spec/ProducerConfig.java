package org.partisim.model.spec;

import static org.partisim.core.Time.NEVER;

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
    Settings settings = cluster.settings(spec.config(), spec.client(), spec.clientVersion());
    // Asking for idempotence or transactions brings acks=all and retries, whatever their defaults.
    boolean demanded =
        spec.transactionNanos() > 0
            || (settings.isStated(Setting.ENABLE_IDEMPOTENCE)
                && settings.flag(Setting.ENABLE_IDEMPOTENCE));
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
        (demanded || settings.flag(Setting.ENABLE_IDEMPOTENCE))
            && acks == ALL
            && retries > 0
            && maxInFlight <= MOST_IDEMPOTENT_IN_FLIGHT;
    boolean hashesKeys =
        spec.keys().present()
            && !settings.flag(Setting.IGNORE_KEYS)
            && !settings.text(Setting.PARTITIONER_CLASS).equals("round-robin")
            && !(spec.client() == Client.LIBRDKAFKA
                && settings.text(Setting.LIBRDKAFKA_PARTITIONER).equals("random"));
    return new ProducerConfig(spec, settings, acks, idempotent, retries, maxInFlight, hashesKeys);
  }

  /** The age at which a batch is given up. */
  public long deliveryTimeoutNanos() {
    if (!settings.has(Feature.DELIVERY_TIMEOUT)) {
      return lingerNanos() + settings.nanos(Setting.REQUEST_TIMEOUT_MS);
    }
    long nanos = settings.nanos(Setting.DELIVERY_TIMEOUT_MS);
    return nanos == 0 && !isJava() ? NEVER : nanos;
  }

  public long lingerNanos() {
    return settings.nanos(Setting.LINGER_MS);
  }

  public boolean isJava() {
    return spec.client() == Client.JAVA;
  }

  /** The library whose hash places its keys: librdkafka can be told to use Java's. */
  public Client hashesLike() {
    return settings.text(Setting.LIBRDKAFKA_PARTITIONER).startsWith("murmur2")
        ? Client.JAVA
        : spec.client();
  }

  /** Whether successive records go to different partitions, so that many batches fill at once. */
  public boolean scatters() {
    return hashesKeys
        || settings.text(Setting.PARTITIONER_CLASS).equals("round-robin")
        || !settings.has(Feature.STICKY_PARTITIONER);
  }

  /** Whether each batch takes a whole {@code batch.size} of the buffer, however little it holds. */
  public boolean reservesBatches() {
    return isJava()
        && !(settings.has(Feature.RACK_AWARE_PRODUCER)
            && settings.text(Setting.BUFFER_ALLOCATION).equals("incremental"));
  }
}
