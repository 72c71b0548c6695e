package org.partisim.experiments.text;

import static org.partisim.experiments.text.Remedy.higher;
import static org.partisim.experiments.text.Remedy.less;
import static org.partisim.experiments.text.Remedy.more;
import static org.partisim.experiments.text.Remedy.other;

import java.util.ArrayList;
import java.util.List;
import org.partisim.model.assignment.Assignors;
import org.partisim.model.result.Bottleneck;
import org.partisim.model.result.ResourceId;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.Codec;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Pipelines;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

/** What would lift each kind of bottleneck in a scenario, the likeliest first. */
final class Remedies {
  private static final Remedy BROKERS = more("more brokers", ".brokers");
  private static final Remedy MACHINES = other("larger machines", "cluster.hardware", ".preset");
  private static final Remedy MORE_PARTITIONS = more("more partitions", ".partitions");
  private static final Remedy FEWER_PARTITIONS = less("fewer partitions", ".partitions");
  private static final Remedy LINGER = more("a longer linger.ms", ".linger.ms");
  private static final Remedy COMPRESSION = other("compression", ".compression.type");

  private Remedies() {}

  static List<Remedy> of(Bottleneck bottleneck, Scenario scenario) {
    List<Remedy> remedies = new ArrayList<>(all(bottleneck, scenario));
    if (scenario.producers().stream().allMatch(producer -> Codec.of(producer) != Codec.NONE)) {
      remedies.remove(COMPRESSION);
    }
    if (scenario.cluster().sharedHost()) {
      remedies.remove(BROKERS);
    }
    return remedies;
  }

  private static List<Remedy> all(Bottleneck bottleneck, Scenario scenario) {
    ResourceId resource = bottleneck.resource();
    Remedy producers =
        Pipelines.groupOf(resource.entry())
            .map(group -> more("more consumers", "groups." + group + ".consumers"))
            .orElse(more("more producers", "producers." + resource.entry() + ".count"));
    if (bottleneck.saturation() == Bottleneck.Saturation.SMALL_BATCHES) {
      return List.of(LINGER);
    }
    return switch (resource.kind()) {
      case BROKER_CPU -> List.of(BROKERS, MACHINES, LINGER, FEWER_PARTITIONS);
      case BROKER_NETWORK_IN, BROKER_NETWORK_OUT ->
          List.of(BROKERS, more("a faster network", ".network"), COMPRESSION);
      case BROKER_DISK -> List.of(BROKERS, more("faster disks", ".disk-write"), COMPRESSION);
      case NETWORK_THREADS -> List.of(higher(Setting.NUM_NETWORK_THREADS), LINGER);
      case IO_THREADS ->
          List.of(higher(Setting.NUM_IO_THREADS), other("fewer fsyncs", ".messages"));
      case PARTITION_LOG ->
          List.of(MORE_PARTITIONS, other("keys that spread more evenly", ".keys"));
      case REPLICA_FETCHER ->
          List.of(
              higher(Setting.NUM_REPLICA_FETCHERS),
              higher(Setting.REPLICA_FETCH_MAX_BYTES),
              more(
                  "larger socket buffers on the brokers (up to their max-socket-buffer)",
                  ".buffer.bytes"));
      case CONTROLLER_CPU, CONTROLLER_NETWORK, CONTROLLER_DISK, CONTROLLER_THREAD ->
          List.of(other("faster controller-hardware", ".controller-hardware"), FEWER_PARTITIONS);
      case ZOOKEEPER_THREAD -> List.of(FEWER_PARTITIONS, other("KRaft", ".metadata"));
      case SEND_THREAD -> List.of(producers);
      case SENDER_THREAD -> List.of(producers, LINGER, FEWER_PARTITIONS);
      case PRODUCER_NETWORK -> List.of(producers, COMPRESSION);
      case PRODUCER_CONNECTION ->
          bottleneck.saturation() == Bottleneck.Saturation.QUEUEING
              ? List.of(
                  LINGER,
                  less(
                      isJava(resource.entry(), scenario)
                          ? "only one request in flight"
                          : "fewer requests in flight",
                      ".max.in.flight",
                      "." + Setting.MAX_IN_FLIGHT.key()))
              : !isJava(resource.entry(), scenario)
                  ? List.of(LINGER, producers, FEWER_PARTITIONS)
                  : List.of(higher(Setting.BATCH_SIZE), producers, MORE_PARTITIONS);
      case REPLICATION_THROTTLE -> List.of(more("a higher throttle", ".throttle"));
      case MIN_INSYNC_REPLICAS ->
          List.of(
              more("a higher replication", ".replication"),
              less("a lower min.insync.replicas", ".min.insync.replicas"));
      case PRODUCER_BUFFER ->
          List.of(
              higher(Setting.BUFFER_MEMORY),
              less("a smaller batch.size", ".batch.size"),
              FEWER_PARTITIONS);
      case PRODUCER_QUOTA ->
          List.of(more("a higher quota", ".producer_byte_rate"), BROKERS, COMPRESSION);
      case CONSUMER_QUOTA -> List.of(more("a higher quota", ".consumer_byte_rate"), BROKERS);
      case TRANSACTION_COMMIT ->
          List.of(more("a longer transaction interval", ".interval"), producers);
      case RECORD_LOCKS ->
          List.of(
              less("a lower max.poll.records", ".max.poll.records"),
              higher(Setting.GROUP_SHARE_LOCKS),
              MORE_PARTITIONS);
      case LOG_CLEANER ->
          List.of(
              higher(Setting.CLEANER_THREADS),
              higher(Setting.CLEANER_BYTES_PER_SECOND),
              more("a higher min.cleanable.dirty.ratio", ".ratio"));
      case REMOTE_UPLOADS ->
          List.of(
              higher(Setting.REMOTE_COPIER_THREADS),
              higher(Setting.REMOTE_COPY_BYTES_PER_SECOND),
              BROKERS);
      case REMOTE_READS ->
          List.of(higher(Setting.REMOTE_READER_THREADS), higher(Setting.MAX_PARTITION_FETCH_BYTES));
      case POLL_THREAD -> forConsumers(resource.entry(), scenario);
      case CONSUMER_FETCH ->
          scenario.group(resource.entry()).client() == Client.LIBRDKAFKA
              ? List.of(
                  higher(Setting.QUEUED_MAX_KBYTES),
                  higher(Setting.QUEUED_MIN_MESSAGES),
                  less("a lower fetch.queue.backoff.ms", ".fetch.queue.backoff.ms"),
                  more("more consumers", ".consumers"))
              : List.of(
                  more("more consumers", ".consumers"),
                  higher(Setting.MAX_PARTITION_FETCH_BYTES),
                  more(
                      "larger socket buffers at both ends (up to their max-socket-buffer)",
                      ".buffer.bytes"));
    };
  }

  /** One of its requests has a batch of every partition, so one at a time can carry much. */
  private static boolean isJava(String producer, Scenario scenario) {
    return scenario.writers().stream()
        .anyMatch(spec -> spec.name().equals(producer) && spec.client() == Client.JAVA);
  }

  private static List<Remedy> forConsumers(String name, Scenario scenario) {
    GroupSpec group = scenario.group(name);
    List<TopicSpec> topics =
        scenario.topics().stream().filter(topic -> group.topics().contains(topic.name())).toList();
    List<Remedy> remedies = new ArrayList<>();
    if (group.isShare()) {
      remedies.add(more("more consumers", ".consumers"));
    } else if (group.consumers()
        >= topics.stream().mapToLong(topic -> (long) topic.count() * topic.partitions()).sum()) {
      remedies.add(more("more partitions and consumers", ".consumers"));
    } else if (topics.stream().allMatch(topic -> group.consumers() >= topic.partitions())
        && Assignors.of(GroupConfig.of(scenario.cluster(), group)).name().equals("range")) {
      remedies.add(other("an assignor other than range", ".partition.assignment.strategy"));
    } else {
      remedies.add(more("more consumers", ".consumers"));
    }
    if (group.processingNanos() > 0) {
      remedies.add(less("quicker processing", ".processing"));
    }
    if (group.commit() != GroupSpec.Commit.AUTO) {
      remedies.add(other("fewer commits", ".commit", ".max.poll.records"));
    }
    return remedies;
  }
}
