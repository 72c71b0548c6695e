package org.partisim.experiments.text;

import java.util.List;
import org.partisim.model.assignment.Assignors;
import org.partisim.model.result.Bottleneck;
import org.partisim.model.result.ResourceId;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** Puts a run's bottleneck into words, with what would lift it. */
public final class BottleneckText {
  private BottleneckText() {}

  public static String of(Bottleneck bottleneck, Scenario scenario) {
    ResourceId resource = bottleneck.resource();
    String what = " (" + Math.round(100 * bottleneck.utilisation()) + "%): " + name(resource) + ".";
    String remedy = " Lift it with " + remedy(resource, scenario) + ".";
    return switch (bottleneck.saturation()) {
      case FULL -> "Saturated" + what + remedy;
      case KEEPING_UP -> "Saturated, but keeping up" + what + remedy;
      case AT_TIMES -> "Saturated at times" + what + remedy;
      case NONE -> "Nothing is saturated. Busiest" + what;
    };
  }

  private static String name(ResourceId resource) {
    String process = resource.process().isEmpty() ? "the shared machine" : resource.process();
    String producer = "producer " + resource.entry();
    return switch (resource.kind()) {
      case BROKER_CPU, CONTROLLER_CPU -> "the CPU of " + process;
      case BROKER_NETWORK_IN -> "the network into " + process;
      case BROKER_NETWORK_OUT, CONTROLLER_NETWORK -> "the network out of " + process;
      case BROKER_DISK, CONTROLLER_DISK -> "the disk of " + process;
      case NETWORK_THREADS -> "the network threads of " + process;
      case IO_THREADS -> "the IO threads of " + process;
      case PARTITION_LOG -> "one partition's log in topic " + resource.entry();
      case REPLICA_FETCHER -> "the replica fetcher from " + resource.peer() + " to " + process;
      case CONTROLLER_THREAD -> "the controller's thread on " + process;
      case ZOOKEEPER_THREAD -> "ZooKeeper's request thread on " + process;
      case SEND_THREAD -> "the thread that calls send in " + producer;
      case SENDER_THREAD -> "the sender thread of " + producer;
      case PRODUCER_NETWORK -> "the network out of " + producer;
      case PRODUCER_CONNECTION ->
          "a connection of " + producer + ", on which the broker serves one request at a time";
      case PRODUCER_BUFFER ->
          "the buffer of "
              + producer
              + ", used up by nearly empty batches that each reserve a whole batch.size";
      case POLL_THREAD -> "the poll thread of " + process;
      case CONSUMER_FETCH -> "the fetches of " + process + " from " + resource.peer();
    };
  }

  private static String remedy(ResourceId resource, Scenario scenario) {
    return switch (resource.kind()) {
      case BROKER_CPU -> "more cores or brokers, or larger batches over fewer partitions";
      case BROKER_NETWORK_IN, BROKER_NETWORK_OUT -> "a faster network, more brokers or compression";
      case BROKER_DISK -> "a higher disk-write, more brokers or compression";
      case NETWORK_THREADS -> "a higher num.network.threads, or fewer and larger requests";
      case IO_THREADS -> "a higher num.io.threads, or fewer fsyncs";
      case PARTITION_LOG -> "more partitions, or keys that spread more evenly";
      case REPLICA_FETCHER ->
          "a higher num.replica.fetchers over several partitions, a higher replica.fetch.max.bytes, or a larger replica.socket.receive.buffer.bytes and socket.send.buffer.bytes";
      case CONTROLLER_CPU -> "controller-hardware with more cores";
      case CONTROLLER_NETWORK -> "controller-hardware with a faster network";
      case CONTROLLER_DISK -> "controller-hardware with a faster disk";
      case CONTROLLER_THREAD -> "fewer partitions, or faster cores";
      case ZOOKEEPER_THREAD -> "fewer partitions, or KRaft";
      case SEND_THREAD -> "more producers, or lighter compression";
      case SENDER_THREAD -> "more producers, or fewer partitions";
      case PRODUCER_NETWORK -> "more producers, a faster network or compression";
      case PRODUCER_CONNECTION ->
          "more producers or partitions, a larger batch.size, or on a long round trip more requests in flight";
      case PRODUCER_BUFFER -> "a larger buffer.memory, a smaller batch.size or fewer partitions";
      case POLL_THREAD -> consumerRemedy(resource.entry(), scenario);
      case CONSUMER_FETCH ->
          "more consumers and partitions, a higher max.partition.fetch.bytes, or a larger receive.buffer.bytes and socket.send.buffer.bytes";
    };
  }

  private static String consumerRemedy(String name, Scenario scenario) {
    GroupSpec group =
        scenario.groups().stream()
            .filter(spec -> spec.name().equals(name))
            .findFirst()
            .orElseThrow();
    List<TopicSpec> topics =
        scenario.topics().stream().filter(topic -> group.topics().contains(topic.name())).toList();
    String spread = "more consumers, up to one per partition";
    if (group.consumers()
        >= topics.stream().mapToLong(topic -> (long) topic.count() * topic.partitions()).sum()) {
      spread = "more partitions and consumers";
    } else if (topics.stream().allMatch(topic -> group.consumers() >= topic.partitions())
        && Assignors.of(GroupConfig.of(scenario.cluster(), group)).name().equals("range")) {
      spread = "an assignor other than range, which gives further consumers nothing";
    }
    return spread
        + (group.processingNanos() > 0 ? ", or quicker processing" : "")
        + (group.commitEveryPoll()
            ? ", or fewer commits (commit: auto, or a larger max.poll.records)"
            : "");
  }
}
