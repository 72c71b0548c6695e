package org.partisim.experiments.scenario;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.NamedSections;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Distribution;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.RecordFormat;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/** One entry of {@code producers}. */
final class ProducerSection {
  private static final KafkaVersion ZSTD_SINCE = new KafkaVersion(2, 1);
  private static final int MOST_IDEMPOTENT_IN_FLIGHT = 5;

  /** A batch's header and the longest header of a record, which the producer's size check adds. */
  private static final int RECORD_OVERHEAD_BYTES = 61 + 21;

  private static final Key<String> TOPIC =
      Key.required(
          "topic",
          new Types.Text("a topic's name"),
          "Where it writes. Traffic is spread evenly over a topic with a `count`.");
  static final Key<Integer> COUNT =
      Key.of("count", new Types.Count(1, Limits.CLIENTS), 1, "Alike producer processes.");
  private static final Key<RateType.Traffic> RATE =
      Key.required("rate", new RateType(), "Offered traffic, for all `count` together.");
  private static final Key<Boolean> POISSON =
      Key.of(
          "arrivals",
          Types.Choice.between("even", "poisson"),
          "poisson",
          "Whether records are evenly spaced or arrive at random.");
  private static final Key<DistributionType.Stated> RECORD_SIZE =
      Key.of("record-size", DistributionType.SIZES, "1KiB", "The value's bytes.");
  private static final Key<Keys> KEYS =
      Key.of("keys", new KeysType(), "none", "No keys, all different, or drawn from a fixed set.");
  private static final Key<Double> KEY_SIZE =
      Key.of(
          "key-size",
          new Amount(Quantity.BYTES, 1, 0x1p20),
          ProducerSpec.DEFAULT_KEY_BYTES + "B",
          "What a key adds to a record.");
  private static final Key<Double> COMPRESSION_RATIO =
      Key.of(
          "compression-ratio",
          new Types.Decimal(1, 1000),
          Quantity.NUMBER.format(ProducerSpec.DEFAULT_COMPRESSION_RATIO),
          "A full batch's bytes before over its bytes after, when a codec is set. Smaller batches gain less.");
  private static final Key<Integer> CONCURRENCY =
      Key.optional(
          "concurrency",
          new Types.Count(1, ProducerSpec.UNLIMITED),
          "The sends that each process may have outstanding; without it, any number.");
  static final Key<KafkaVersion> CLIENT_VERSION =
      Key.optional(
          "client-version",
          new ClusterSection.VersionType(),
          "The release of the Java client, if it is not that of the brokers.");
  static final Key<Client> CLIENT =
      Key.of(
          "client",
          Types.Choice.of(List.of(Client.values()), Names::of),
          "java",
          "The library, which decides threads, requests, key hashing and some defaults.");
  static final Key<Hardware> HARDWARE =
      HardwareType.key(
          "hardware", ClusterSpec.DEFAULT_CLIENT_HARDWARE, "The machine of each process.");
  static final Key<Double> ROUND_TRIP =
      Key.optional(
          "round-trip",
          Amount.TIME,
          "To every broker, in place of the round trips of the brokers' hardware.");
  static final Key<ConfigType.Stated> CONFIG =
      ConfigType.key(KafkaSettings.Owner.PRODUCER, "Producer settings.");

  static final Section SECTION =
      new Section(
          TOPIC,
          COUNT,
          RATE,
          POISSON,
          RECORD_SIZE,
          KEYS,
          KEY_SIZE,
          COMPRESSION_RATIO,
          CONCURRENCY,
          QuotaSection.PRODUCER.key,
          TransactionSection.KEY,
          CLIENT,
          CLIENT_VERSION,
          HARDWARE,
          ROUND_TRIP,
          CONFIG);
  static final NamedSections ALL = new NamedSections("producer", SECTION, true);

  private ProducerSection() {}

  /** A client's own round trip, or 0 without one; so a stated 0 becomes the least there is. */
  static long roundTripNanos(Field client) {
    return client.has(ROUND_TRIP) ? Math.max(1, Amount.nanos(client, ROUND_TRIP)) : 0;
  }

  static @Nullable KafkaVersion clientVersion(Field client) {
    return client.has(CLIENT_VERSION) ? client.get(CLIENT_VERSION) : null;
  }

  /**
   * The settings in a section, over the defaults of a producer's or group's library and version.
   */
  static Settings settings(Field client, Field section, Key<ConfigType.Stated> key) {
    Settings stated = ClusterSection.settings(section, key, client.get(CLIENT));
    return client.has(CLIENT_VERSION)
        ? new Settings(stated.config(), client.get(CLIENT_VERSION), stated.client())
        : stated;
  }

  static void check(Field producer) {
    if (producer.has(TOPIC)) {
      Findings.attempt(() -> TopicSection.namedBy(producer.at(TOPIC)));
    }
    if (producer.has(RATE)) {
      Findings.attempt(() -> RateType.checkTable(producer.at(RATE)));
    }
    Findings.attempt(() -> checkRecordsFit(producer, checkSettings(producer, producer)));
  }

  /**
   * Checks and returns the settings of a {@code writer}, which is a producer itself or a group's
   * output.
   */
  static Settings checkSettings(Field client, Field writer) {
    IgnoredSettings.check(writer, CONFIG);
    Settings settings = settings(client, writer, CONFIG);
    SettingRules rules = new SettingRules(writer.at(CONFIG), settings);
    TransactionSection.check(writer, rules);
    if (TransactionSection.nanos(writer) > 0) {
      checkIdempotence(rules, writer.at(TransactionSection.KEY), "a transaction");
    } else if (rules.is(Setting.ENABLE_IDEMPOTENCE, "true")) {
      checkIdempotence(rules, rules.at(Setting.ENABLE_IDEMPOTENCE), "idempotence");
    }
    if (rules.is(Setting.COMPRESSION_TYPE, "zstd")) {
      ClusterSection.needs(rules.at(Setting.COMPRESSION_TYPE), "zstd", ZSTD_SINCE);
    }
    if (rules.is(Setting.PARTITIONER_CLASS, "sticky")) {
      ClusterSection.needs(
          rules.at(Setting.PARTITIONER_CLASS),
          "the sticky partitioner",
          Feature.STICKY_PARTITIONER.since());
    }
    rules.unusedBefore(
        Feature.UNIFORM_STICKY_PARTITIONER, Setting.ADAPTIVE_PARTITIONING, Setting.IGNORE_KEYS);
    rules.unusedBefore(Feature.EXPONENTIAL_RETRY_BACKOFF, Setting.RETRY_BACKOFF_MAX_MS);
    if (settings.client() == Client.JAVA) {
      rules.unused(
          "with the Java client",
          Setting.STICKY_LINGER_MS,
          Setting.LIBRDKAFKA_PARTITIONER,
          Setting.BATCH_NUM_MESSAGES,
          Setting.QUEUE_MAX_MESSAGES,
          Setting.SOCKET_TIMEOUT_MS,
          Setting.METADATA_REFRESH_INTERVAL_MS);
      rules.unusedBefore(Feature.DELIVERY_TIMEOUT, Setting.DELIVERY_TIMEOUT_MS);
      rules.unusedBefore(
          Feature.RACK_AWARE_PRODUCER, Setting.RACK_AWARE_PARTITIONING, Setting.BUFFER_ALLOCATION);
      rules.atMost(Setting.BATCH_SIZE, Setting.BUFFER_MEMORY);
      checkDeliveryTimeout(rules);
      if (settings.text(Setting.LINGER_MS).contains(".")) {
        rules.at(Setting.LINGER_MS).invalid("the Java client takes only whole milliseconds");
      }
    }
    return settings;
  }

  private static void checkRecordsFit(Field producer, Settings settings) {
    checkRecordFits(producer, settings, Setting.MAX_REQUEST_SIZE, 1);
    checkRecordFits(producer, settings, Setting.BUFFER_MEMORY, 1);
    if (producer.has(TOPIC)) {
      double ratio =
          settings.text(Setting.COMPRESSION_TYPE).equals("none")
              ? 1
              : producer.get(COMPRESSION_RATIO);
      checkRecordFits(
          producer,
          TopicSection.settings(TopicSection.namedBy(producer.at(TOPIC))),
          Setting.MAX_MESSAGE_BYTES,
          ratio);
    }
  }

  /** Kafka turns idempotence off when it is only the default, but refuses if it was asked for. */
  private static void checkIdempotence(SettingRules rules, Field blamed, String what) {
    Settings settings = rules.settings();

    if (settings.isStated(Setting.ACKS) && !rules.is(Setting.ACKS, "all")) {
      blamed.invalid(what + " needs acks: all, and acks is " + settings.text(Setting.ACKS));
    }
    if (rules.is(Setting.RETRIES, "0")) {
      blamed.invalid(what + " needs retries above 0");
    }
    if (settings.isStated(Setting.MAX_IN_FLIGHT)
        && settings.number(Setting.MAX_IN_FLIGHT) > MOST_IDEMPOTENT_IN_FLIGHT) {
      blamed.invalid(
          "%s needs %s of at most %d"
              .formatted(what, Setting.MAX_IN_FLIGHT.key(), MOST_IDEMPOTENT_IN_FLIGHT));
    }
  }

  private static void checkDeliveryTimeout(SettingRules rules) {
    Settings settings = rules.settings();
    if (settings.isStated(Setting.DELIVERY_TIMEOUT_MS)) {
      long least = settings.number(Setting.LINGER_MS) + settings.number(Setting.REQUEST_TIMEOUT_MS);
      if (settings.number(Setting.DELIVERY_TIMEOUT_MS) < least) {
        rules
            .at(Setting.DELIVERY_TIMEOUT_MS)
            .invalid("must be at least linger.ms plus request.timeout.ms, which is " + least);
      }
    }
  }

  private static void checkRecordFits(
      Field producer, Settings settings, Setting limit, double compressionRatio) {
    double keyBytes = producer.get(KEYS).present() ? producer.get(KEY_SIZE) : 0;
    long bytes =
        Math.round((producer.get(RECORD_SIZE).largest() + keyBytes) / compressionRatio)
            + RECORD_OVERHEAD_BYTES;
    if (bytes > settings.number(limit)) {
      throw producer
          .at(RECORD_SIZE)
          .invalid(
              "a record of %d bytes, with its key and headers, is larger than %s (%s)"
                  .formatted(bytes, limit.key(), settings.text(limit)));
    }
  }

  /** What a mean record takes on a broker, by which a broker's byte rate is divided. */
  private static double storedBytes(Field producer) {
    int keyBytes = producer.get(KEYS).present() ? (int) Math.round(producer.get(KEY_SIZE)) : 0;
    int valueBytes = (int) Math.round(producer.get(RECORD_SIZE).distribution().mean());
    String codec =
        producer.get(CONFIG).config().values().getOrDefault(Setting.COMPRESSION_TYPE, "none");
    return RecordFormat.record(keyBytes, valueBytes)
        / (codec.equals("none") ? 1 : producer.get(COMPRESSION_RATIO));
  }

  static ProducerSpec spec(Field producer) {
    Distribution size = producer.get(RECORD_SIZE).distribution();
    return new ProducerSpec(
        producer.name(),
        producer.get(TOPIC),
        producer.get(COUNT),
        producer.get(RATE).inRecords(size.mean(), storedBytes(producer)),
        producer.get(POISSON),
        size,
        producer.get(KEYS),
        (int) Math.round(producer.get(KEY_SIZE)),
        producer.get(COMPRESSION_RATIO),
        producer.has(CONCURRENCY) ? producer.get(CONCURRENCY) : ProducerSpec.UNLIMITED,
        QuotaSection.PRODUCER.of(producer),
        TransactionSection.nanos(producer),
        producer.get(CLIENT),
        clientVersion(producer),
        ClusterSection.machine(producer, HARDWARE),
        roundTripNanos(producer),
        producer.get(CONFIG).config());
  }
}
