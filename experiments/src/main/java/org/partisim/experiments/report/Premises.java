package org.partisim.experiments.report;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.text.Amounts;
import org.partisim.experiments.text.EventText;
import org.partisim.experiments.text.Listing;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Selection;
import org.partisim.experiments.text.Words;
import org.partisim.model.capacity.RentedDisk;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Codec;
import org.partisim.model.spec.Config;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.OutputSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;
import org.partisim.model.workload.Retention;

/** The scenario of one point in plain words: what a reader must accept to accept the figures. */
public final class Premises {
  private static final int MAX_OF_A_KIND = 12;

  private final Listing table = new Listing("").textColumn("Part").textColumn("Assumed");

  private Premises() {}

  public static Listing of(PointText text) {
    Scenario scenario = text.scenario();
    Premises premises = new Premises();
    premises.cluster(text);
    premises.traffic(text);
    premises.each("Topic", scenario.topics(), topic -> topic(topic, scenario));
    premises.each("Producer", scenario.producers(), producer -> producer(producer, scenario));
    premises.each("Group", scenario.groups(), Premises::group);
    premises.each("Event", scenario.events(), Premises::event);
    premises.add(
        "Run",
        Amounts.time(scenario.durationNanos())
            + " of simulated time, the first "
            + Amounts.time(scenario.warmupNanos())
            + " left out as warm-up; it starts from a healthy, settled cluster");
    premises.table.note("Kafka settings that aren't named have their defaults for that version.");
    return premises.table;
  }

  private void add(String part, String assumed) {
    table.row(part, assumed);
  }

  private <T> void each(String part, List<T> items, Function<T, String> words) {
    items.stream().limit(MAX_OF_A_KIND).forEach(item -> add(part, words.apply(item)));
    if (items.size() > MAX_OF_A_KIND) {
      add(part, "and " + Numbers.whole(items.size() - MAX_OF_A_KIND) + " more");
    }
  }

  private void cluster(PointText text) {
    ClusterSpec cluster = text.scenario().cluster();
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
            + " GiB of memory and "
            + Amounts.bytes(machine.get(Machine.NETWORK))
            + "/s of network");
    if (text.point().mean(Metric.DISK_SIZE_GB) > 0) {
      add(
          "Broker disk",
          text.disk()
              + (machine.hasAutoDisk()
                  ? ", sized to be at most " + Numbers.percent(RentedDisk.FULLNESS) + " full"
                  : ""));
    }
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

  private void traffic(PointText text) {
    Scenario scenario = text.scenario();
    long from = scenario.warmupNanos();
    long to = scenario.durationNanos();
    double peak = scenario.offeredBytes(Rate::peakPerSecond);
    double mean = scenario.offeredBytes(rate -> rate.longRunPerSecond(from, to));
    if (peak > 0 && !PointText.isFlatOut(scenario)) {
      add(
          "Traffic",
          peak <= mean
              ? "A steady " + Amounts.bytes(peak) + "/s, which is also its peak"
              : "%s/s with every producer at its peak, %s/s in the run, and %s/s on average"
                  .formatted(
                      Amounts.bytes(peak),
                      Amounts.bytes(scenario.offeredBytes(rate -> rate.meanPerSecond(from, to))),
                      Amounts.bytes(mean)));
    }
    text.compression().ifPresent(sentence -> add("Compression", sentence));
  }

  private static String event(EventSpec event) {
    String throttle =
        event.throttle() > 0
            ? ", with a throttle of " + Amounts.bytes((double) event.throttle()) + "/s"
            : ", with no throttle";
    return EventText.of(event)
        + (event.action().takes(EventSpec.Operand.THROTTLE) ? throttle : "")
        + (event.spanNanos() > 0 ? " (" + Amounts.time(event.spanNanos()) + ")" : "")
        + (event.action() == EventSpec.Action.ADD_PARTITIONS
            ? ", to have " + Numbers.whole(event.count())
            : "");
  }

  private static String topic(TopicSpec topic, Scenario scenario) {
    Retention retention = new Retention(scenario, topic);
    double kept = retention.whole().seconds();
    return topic.name()
        + ": "
        + (topic.count() > 1 ? Numbers.count(topic.count(), "topic") + " of " : "")
        + Numbers.count(topic.partitions(), "partition")
        + ", replication "
        + topic.replication()
        + (Double.isFinite(kept)
            ? ", kept for " + Numbers.duration(kept * 1000)
            : ", with no limit on its age")
        + (retention.compaction() == null ? "" : ", compacted")
        + (retention.isTiered() ? ", tiered" : "")
        + settings(topic.config());
  }

  private static String producer(ProducerSpec producer, Scenario scenario) {
    double peak = producer.rate().peakPerSecond();
    double mean =
        producer.rate().longRunPerSecond(scenario.warmupNanos(), scenario.durationNanos());
    String rate =
        producer.rate().isMax()
            ? "as fast as possible"
            : Numbers.whole(peak)
                + " records/s in all"
                + (mean < peak ? " at the peak and " + Numbers.whole(mean) + " on average" : "");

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
        + Numbers.whole(producer.recordSize().mean())
        + " bytes a record, "
        + keyed
        + (keys.hot().isEmpty() ? "" : " and " + Numbers.count(keys.hot().size(), "hot key"))
        + (Codec.of(producer) == Codec.NONE
            ? ""
            : ", compression ratio " + Numbers.rounded(producer.compressionRatio()))
        + (producer.client() == Client.JAVA ? "" : ", " + Names.of(producer.client()))
        + limits(producer.quota(), producer.transactionNanos())
        + settings(producer.config());
  }

  private static String group(GroupSpec group) {
    return group.name()
        + ": "
        + Numbers.count(group.consumers(), group.isShare() ? "share consumer" : "consumer")
        + " of "
        + Words.list(Selection.spread(group.topics(), MAX_OF_A_KIND))
        + (group.topics().size() > MAX_OF_A_KIND ? ", among others" : "")
        + ", "
        + (group.processingNanos() == 0 ? "no" : Amounts.time(group.processingNanos()) + " of")
        + " work per record"
        + (group.autoscale() == null ? "" : ", autoscaled")
        + limits(group.quota(), 0)
        + settings(group.config())
        + output(group.output());
  }

  private static String output(@Nullable OutputSpec output) {
    return output == null
        ? ""
        : "; for each record it writes "
            + Numbers.rounded(output.ratio())
            + " to "
            + output.topic()
            + limits(output.quota(), output.transactionNanos())
            + settings(output.config());
  }

  private static String limits(double quota, long transactionNanos) {
    return (quota == 0 ? "" : ", a quota of " + Amounts.bytes(quota) + "/s on each broker")
        + (transactionNanos == 0 ? "" : ", in transactions of " + Amounts.time(transactionNanos));
  }

  private static String settings(Config config) {
    return config.values().isEmpty()
        ? ""
        : config.values().entrySet().stream()
            .map(setting -> setting.getKey().key() + "=" + setting.getValue())
            .collect(Collectors.joining(", ", "; ", ""));
  }
}
