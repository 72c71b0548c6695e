package org.partisim.experiments.calibrate;

import static java.util.Objects.requireNonNull;
import static org.partisim.experiments.importer.ClusterAccess.await;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.CreateTopicsResult;
import org.apache.kafka.clients.admin.DeleteTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.partisim.experiments.importer.ClusterAccess;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.model.profile.Quantity;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Config;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

/** A short, bounded series of produce loads on temporary topics of a live cluster. */
public final class LiveLoad {
  private static final int CLEAN_UP_SECONDS = 20;
  private static final int PARTITIONS_PER_BROKER = 4;
  private static final int MOST_PARTITIONS = 48;

  /** Should this process be killed outright, the brokers still drop the data. */
  private static final String RETENTION_MS = "600000";

  private final ClusterAccess access;
  private final Scenario base;
  private final Duration each;
  private final List<TopicSpec> topics;
  private final Map<String, ProducerRun> loads = new LinkedHashMap<>();

  /**
   * Plans the loads, without contacting the cluster.
   *
   * @param base has the cluster as the simulator is to see it
   * @param each how long a load lasts; its first third is warm-up
   */
  public LiveLoad(ClusterAccess access, Scenario base, Duration each, double mostBytesPerSecond) {
    this.access = access;
    this.base = base;
    this.each = each;
    String prefix = "partisim-calibrate-" + UUID.randomUUID();
    int brokers = base.cluster().brokers();
    TopicSpec plain =
        TopicSpec.of(
                prefix,
                Math.min(MOST_PARTITIONS, PARTITIONS_PER_BROKER * brokers),
                Math.min(3, brokers))
            .withSizeBytes(0);
    TopicSpec synced =
        plain.withName(prefix + "-fsync").withPartitions(1).with(Setting.FLUSH_MESSAGES, 1);
    topics = List.of(plain, synced);
    // The busy loads come first, so that this JVM is warm when latencies are small.
    add("small records", plain, Math.min(500_000, mostBytesPerSecond / 100), 100, "1", 5, 16_384);
    add("large records", plain, mostBytesPerSecond / 10_000, 10_000, "all", 5, 262_144);
    add(
        "a moderate load",
        plain,
        Math.min(2000, mostBytesPerSecond / 1000),
        1000,
        "all",
        2,
        16_384);
    double trickle = Math.min(200, mostBytesPerSecond / 100);
    add("single records to the leader", plain, trickle, 100, "1", 0, 16_384);
    add("single records to all replicas", plain, trickle, 100, "all", 0, 16_384);
    add("single records with fsync", synced, trickle / 2, 100, "1", 0, 16_384);
  }

  private void add(
      String name,
      TopicSpec topic,
      double limit,
      int recordBytes,
      String acks,
      int lingerMs,
      int batchBytes) {
    loads.put(
        name,
        new ProducerRun(
            topic.name(),
            limit,
            recordBytes,
            Config.EMPTY
                .with(Setting.ACKS, acks)
                .with(Setting.ENABLE_IDEMPOTENCE, acks.equals("all"))
                .with(Setting.LINGER_MS, lingerMs)
                .with(Setting.BATCH_SIZE, batchBytes)
                .with(Setting.BUFFER_MEMORY, 8 << 20)));
  }

  /** What {@link #run} will do, for the user to agree to. */
  public String plan() {
    StringBuilder plan =
        new StringBuilder(
            "Calibration will create these topics, write to them alone, and delete them, also if interrupted:\n");
    topics.forEach(
        topic ->
            plan.append(
                "  %s: partitions %d, replication %d\n"
                    .formatted(topic.name(), topic.partitions(), topic.replication())));
    plan.append("It will send these loads from this machine, one at a time, for ")
        .append(Quantity.TIME.format((double) each.toNanos()))
        .append(" each:\n");
    loads.forEach(
        (name, load) ->
            plan.append(
                String.format(
                    Locale.ROOT,
                    "  %s: up to %.0f records/s of %d B, acks=%s\n",
                    name,
                    load.limit(),
                    load.recordBytes(),
                    load.config().values().get(Setting.ACKS))));
    double bytes =
        loads.values().stream()
            .mapToDouble(load -> load.limit() * load.recordBytes() * each.toMillis() / 1e3)
            .sum();
    return plan.append(
            String.format(
                Locale.ROOT,
                "That is at most %.0f MB before replication. Other clients of the cluster may be slowed meanwhile.",
                Math.ceil(bytes / 1e6)))
        .toString();
  }

  /** Runs the plan. A signal to stop the process waits for the topics to be deleted. */
  public List<Measurement> run(Consumer<String> progress, Consumer<String> warnings) {
    Thread worker = Thread.currentThread();
    CountDownLatch cleaned = new CountDownLatch(1);
    // The worker cleans up, since its producer must stop first or it could create a topic anew.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  if (cleaned.getCount() > 0) {
                    worker.interrupt();
                    if (!Uninterruptibles.awaitUninterruptibly(
                        cleaned, Duration.ofSeconds(3L * CLEAN_UP_SECONDS))) {
                      progress.accept(
                          "Warning: the temporary topics may be left; delete them with kafka-topics");
                    }
                  }
                }));
    try {
      return access.withAdmin(
          admin -> {
            CreateTopicsResult created =
                admin.createTopics(topics.stream().map(LiveLoad::newTopic).toList());
            try {
              await(requireNonNull(created.values().get(topics.get(0).name())));
              if (!syncsEveryRecord(created, topics.get(1).name())) {
                warnings.accept(
                    "the cluster doesn't allow a topic with flush.messages=1, so fsync is not measured");
                loads.values().removeIf(load -> load.topic().equals(topics.get(1).name()));
              }
              return measure(progress, warnings);
            } finally {
              Thread.interrupted();
              delete(admin, created.all(), progress);
            }
          });
    } finally {
      cleaned.countDown();
    }
  }

  private static NewTopic newTopic(TopicSpec topic) {
    Map<String, String> config =
        new HashMap<>(Map.of("retention.ms", RETENTION_MS, "cleanup.policy", "delete"));
    topic
        .config()
        .values()
        .forEach((setting, value) -> config.put(requireNonNull(setting.topicKey()), value));
    return new NewTopic(topic.name(), topic.partitions(), (short) topic.replication())
        .configs(config);
  }

  /** A managed service may refuse the setting, or drop it without a word. */
  private static boolean syncsEveryRecord(CreateTopicsResult created, String topic) {
    try {
      await(requireNonNull(created.values().get(topic)));
    } catch (ApiException refused) {
      return false;
    }
    try {
      ConfigEntry flush = await(created.config(topic)).get(Setting.FLUSH_MESSAGES.topicKey());
      return flush != null && "1".equals(flush.value());
    } catch (ApiException unanswered) {
      // Brokers before Kafka 2.4 don't return a new topic's settings, nor do any to a user who may
      // not see them.
      return true;
    }
  }

  private List<Measurement> measure(Consumer<String> progress, Consumer<String> warnings) {
    List<Measurement> measurements = new ArrayList<>();
    long warmupNanos = each.toNanos() / 3;
    Scenario idle =
        Scenario.of(base.cluster(), topics.toArray(TopicSpec[]::new))
            .withTimes(each.toNanos(), warmupNanos);
    boolean throttled = false;
    for (Map.Entry<String, ProducerRun> named : loads.entrySet()) {
      String name = named.getKey();
      ProducerRun load = named.getValue();
      progress.accept("Sending " + name);
      LoadSender.Outcome outcome = LoadSender.send(access, load, each.toNanos(), warmupNanos);
      if (outcome.throttled()) {
        throttled = true;
        warnings.accept(
            "a quota throttled "
                + name
                + ", which therefore says nothing of the machines and is left out");
        continue;
      }
      ProducerSpec like =
          base.producers().stream()
              .findFirst()
              .orElse(ProducerSpec.of("load", load.topic(), Rate.max(), 1));
      measurements.addAll(
          load.measurements(
              name,
              List.of(idle),
              like,
              1,
              new ProducerRun.Outcome(
                  outcome.recordsPerSecond(),
                  outcome.medianMs(),
                  Map.of(Metric.PRODUCE_LATENCY_P50_MS, outcome.medianMs())),
              warnings));
    }
    if (throttled && measurements.isEmpty()) {
      throw new BadInputException("a quota throttled every load; set --max-rate below it");
    }
    return measurements;
  }

  private void delete(Admin admin, Future<Void> creation, Consumer<String> progress) {
    try {
      // A deletion that overtook the creation would leave the topics behind.
      Uninterruptibles.getUninterruptibly(creation, Duration.ofSeconds(CLEAN_UP_SECONDS));
    } catch (ExecutionException | TimeoutException e) {
      progress.accept("Not all of the temporary topics were created");
    }
    admin
        .deleteTopics(
            topics.stream().map(TopicSpec::name).toList(),
            new DeleteTopicsOptions().timeoutMs(1000 * CLEAN_UP_SECONDS))
        .topicNameValues()
        .forEach(
            (name, deletion) -> {
              try {
                await(deletion);
                progress.accept("Deleted " + name);
              } catch (UnknownTopicOrPartitionException e) {
                progress.accept("There is no " + name + " to delete");
              } catch (KafkaException e) {
                progress.accept(
                    "Warning: could not delete "
                        + name
                        + " ("
                        + e.getClass().getSimpleName()
                        + "); if it exists, delete it with kafka-topics");
              }
            });
  }
}
