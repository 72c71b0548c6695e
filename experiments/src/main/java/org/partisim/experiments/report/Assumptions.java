package org.partisim.experiments.report;

import static org.partisim.core.Time.MILLISECOND;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Config;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** The scenario of one point in plain words: what a reader must accept to accept the figures. */
final class Assumptions {
  private static final int MAX_OF_A_KIND = 6;

  private final Listing table = new Listing().textColumn("Part").textColumn("Assumed");

  private Assumptions() {}

  static Listing of(Scenario scenario) {
    Assumptions assumptions = new Assumptions();
    assumptions.cluster(scenario.cluster());
    assumptions.each("Topic", scenario.topics(), Assumptions::topic);
    assumptions.each("Producer", scenario.producers(), Assumptions::producer);
    assumptions.each("Group", scenario.groups(), Assumptions::group);
    assumptions.each(
        "Event",
        scenario.events(),
        event ->
            (Names.of(event.action()) + " " + event.target()).strip()
                + " at "
                + time(event.atNanos()));
    assumptions.add(
        "Run",
        time(scenario.durationNanos())
            + " of simulated time, the first "
            + time(scenario.warmupNanos())
            + " left out as warm-up; it starts from a healthy, settled cluster");
    assumptions.table.note(
        "Kafka settings that aren't named have their defaults for that version.");
    return assumptions.table;
  }

  private void add(String part, String assumed) {
    table.row(List.of(part, assumed));
  }

  private <T> void each(String part, List<T> items, Function<T, String> words) {
    items.stream().limit(MAX_OF_A_KIND).forEach(item -> add(part, words.apply(item)));
    if (items.size() > MAX_OF_A_KIND) {
      add(part, "and " + Numbers.whole(items.size() - MAX_OF_A_KIND) + " more");
    }
  }

  private void cluster(ClusterSpec cluster) {
    String controllers =
        switch (cluster.metadata()) {
          case KRAFT -> Numbers.count(cluster.controllers(), "dedicated KRaft controller");
          case KRAFT_COMBINED ->
              Numbers.count(cluster.controllers(), "KRaft controller") + " inside them";
          case ZOOKEEPER -> Numbers.count(cluster.controllers(), "ZooKeeper server");
        };
    add(
        "Cluster",
        "Kafka "
            + cluster.kafka()
            + ", "
            + Numbers.count(cluster.brokers(), "broker")
            + " and "
            + controllers
            + " in "
            + Numbers.count(cluster.zones(), "zone")
            + (cluster.sharedHost() ? ", all on one machine with the clients" : "")
            + (cluster.tls() ? ", with TLS" : "")
            + settings(cluster.config()));
    Hardware machine = cluster.hardware();
    add(
        "Broker machine",
        machine.name()
            + ": "
            + Numbers.whole(machine.get(Machine.CORES))
            + " cores, "
            + Numbers.rounded(machine.get(Machine.MEMORY) / 0x1p30)
            + " GiB of memory, "
            + Numbers.rounded(machine.get(Machine.NETWORK) / 1e6)
            + " MB/s of network, and "
            + (machine.hasAutoDisk()
                ? "a rented"
                : Numbers.whole(machine.get(Machine.DISK_SIZE) / 1e9) + " GB of")
            + " disk that writes up to "
            + Numbers.rounded(machine.get(Machine.DISK_WRITE) / 1e6)
            + " MB/s");
    if (machine.get(Machine.PRICE) > 0) {
      add(
          "Prices",
          "$"
              + Numbers.whole(machine.get(Machine.PRICE))
              + " a month per broker machine, $"
              + Numbers.rounded(machine.get(Machine.DISK_PRICE))
              + " a month per GB of disk and $"
              + Numbers.rounded(machine.get(Machine.CROSS_ZONE_PRICE))
              + " per GiB between zones. These come from the hardware profile: check them against a quote");
    }
  }

  private static String topic(TopicSpec topic) {
    return topic.name()
        + ": "
        + (topic.count() > 1 ? Numbers.count(topic.count(), "topic") + " of " : "")
        + Numbers.count(topic.partitions(), "partition")
        + ", replication "
        + topic.replication()
        + settings(topic.config());
  }

  private static String producer(ProducerSpec producer) {
    String rate = "a rate that changes over time";
    if (producer.rate() instanceof Rate.Constant constant) {
      rate =
          Double.isInfinite(constant.perSecond())
              ? "as fast as possible"
              : Numbers.whole(constant.perSecond()) + " records/s in all";
    }
    Keys keys = producer.keys();
    String keyed =
        !keys.present()
            ? "no keys"
            : keys.count() == Long.MAX_VALUE
                ? "random keys"
                : Numbers.count(keys.count(), "key")
                    + (keys.zipf() > 0 ? " (Zipf " + Numbers.rounded(keys.zipf()) + ")" : "");
    return producer.name()
        + ": "
        + Numbers.count(producer.count(), "client")
        + " writing to "
        + producer.topic()
        + ", "
        + rate
        + ", "
        + Numbers.whole(producer.recordSize().meanBytes())
        + " bytes a record, "
        + keyed
        + settings(producer.config());
  }

  private static String group(GroupSpec group) {
    return group.name()
        + ": "
        + Numbers.count(group.consumers(), "consumer")
        + " of "
        + Words.list(Results.spread(group.topics(), MAX_OF_A_KIND))
        + (group.topics().size() > MAX_OF_A_KIND ? ", among others" : "")
        + ", "
        + (group.processingNanos() == 0 ? "no" : time(group.processingNanos()) + " of")
        + " work per record"
        + (group.autoscale() == null ? "" : ", autoscaled")
        + settings(group.config());
  }

  private static String settings(Config config) {
    return config.values().isEmpty()
        ? ""
        : config.values().entrySet().stream()
            .map(setting -> setting.getKey().key() + "=" + setting.getValue())
            .collect(Collectors.joining(", ", "; ", ""));
  }

  private static String time(long nanos) {
    return Numbers.duration((double) nanos / MILLISECOND);
  }
}
