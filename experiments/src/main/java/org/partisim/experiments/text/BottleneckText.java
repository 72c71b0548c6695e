package org.partisim.experiments.text;

import java.util.List;
import java.util.function.Predicate;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Bottleneck;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.Scenario;

/** Puts a run's bottleneck into words, with what would lift it. */
public final class BottleneckText {
  private BottleneckText() {}

  /** Offers only the remedies that {@code plausible} accepts. */
  public static String of(Bottleneck bottleneck, Scenario scenario, Predicate<Remedy> plausible) {
    String name = name(bottleneck.resource());
    String use = Numbers.percent(bottleneck.utilisation());
    List<String> remedies =
        Remedies.of(bottleneck, scenario).stream().filter(plausible).map(Remedy::words).toList();
    String advice =
        burst(bottleneck, scenario)
            + (remedies.isEmpty() ? "" : " Try " + Words.either(remedies) + ".");
    ResourceKind kind = bottleneck.resource().kind();
    if (kind == ResourceKind.MIN_INSYNC_REPLICAS) {
      return "Writes wait and fail because of " + name + "." + advice;
    } else if (kind == ResourceKind.REPLICATION_THROTTLE) {
      return "Nothing is saturated, and the move is held back by " + name + "." + advice;
    }
    return switch (bottleneck.saturation()) {
      case QUEUEING ->
          "Nothing is full, but requests queue on each connection of producer %s, since a broker serves them one at a time. That adds to latency.%s"
              .formatted(bottleneck.resource().entry(), advice);
      case FULL -> "The limit is " + name + ", which is saturated (" + use + " busy)." + advice;
      case KEEPING_UP ->
          "The limit is " + name + ", which is " + use + " busy but keeps up." + advice;
      case SMALL_BATCHES ->
          "Nothing is full, although %s is %s busy: its batches are small, and would grow with the load.%s"
              .formatted(name, use, advice);
      case AT_TIMES ->
          "The limit is " + name + ", which is saturated at times (" + use + " busy)." + advice;
      case NONE -> "Nothing is saturated. The first limit would be " + name + ".";
    };
  }

  /** A short benchmark passes on a machine that can burst, so its owner would not expect this. */
  private static String burst(Bottleneck bottleneck, Scenario scenario) {
    Hardware machine = scenario.cluster().hardware();
    ResourceKind kind = bottleneck.resource().kind();
    boolean disk = kind == ResourceKind.BROKER_DISK;
    boolean network =
        kind == ResourceKind.BROKER_NETWORK_IN || kind == ResourceKind.BROKER_NETWORK_OUT;
    double burst = machine.get(disk ? Machine.DISK_BURST : Machine.NETWORK_BURST);
    double sustained = machine.get(disk ? Machine.DISK_WRITE : Machine.NETWORK);
    return (disk || network) && burst > sustained
        ? " This machine can burst to %s/s, so a short test may pass, but it can keep up only %s/s."
            .formatted(Amounts.bytes(burst), Amounts.bytes(sustained))
        : "";
  }

  /** "the disk of broker-2". */
  public static String name(ResourceId resource) {
    String process = resource.process().isEmpty() ? "the shared machine" : resource.process();
    String producer = Words.producer(resource.entry());
    return switch (resource.kind()) {
      case BROKER_CPU, CONTROLLER_CPU -> "the CPU of " + process;
      case BROKER_NETWORK_IN -> "the network into " + process;
      case BROKER_NETWORK_OUT, CONTROLLER_NETWORK -> "the network out of " + process;
      case BROKER_DISK, CONTROLLER_DISK -> "the disk of " + process;
      case NETWORK_THREADS -> "the pool of network threads on " + process;
      case IO_THREADS -> "the pool of IO threads on " + process;
      case PARTITION_LOG -> "one partition's log in topic " + resource.entry();
      case REPLICA_FETCHER -> "the replica fetcher from " + resource.peer() + " to " + process;
      case CONTROLLER_THREAD -> "the controller's thread on " + process;
      case ZOOKEEPER_THREAD -> "ZooKeeper's request thread on " + process;
      case SEND_THREAD -> "the thread that calls send in " + producer;
      case SENDER_THREAD -> "the sender thread of " + producer;
      case PRODUCER_NETWORK -> "the network out of " + producer;
      case PRODUCER_CONNECTION -> "a connection of " + producer;
      case PRODUCER_BUFFER ->
          "the buffer of " + producer + " (each nearly empty batch reserves a whole batch.size)";
      case PRODUCER_QUOTA -> "the quota of " + producer + " on " + process;
      case TRANSACTION_COMMIT -> "the wait for commits in " + producer;
      case CONSUMER_QUOTA -> "the quota of group " + resource.entry() + " on " + process;
      case RECORD_LOCKS -> "the limit on locked records of share group " + resource.entry();
      case LOG_CLEANER -> "the log cleaner of " + process;
      case REMOTE_UPLOADS -> "the uploading to remote storage on " + process;
      case REMOTE_READS -> "the reading from remote storage on " + process;
      case POLL_THREAD -> "the poll thread of " + process;
      case CONSUMER_FETCH ->
          "the connection on which " + process + " fetches from " + resource.peer();
      case REPLICATION_THROTTLE -> "the throttle of event '" + resource.entry() + "'";
      case MIN_INSYNC_REPLICAS -> "the min.insync.replicas of topic " + resource.entry();
    };
  }
}
