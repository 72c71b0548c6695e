package org.partisim.experiments.importer;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.TimeSeries;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.text.Numbers;

/**
 * Works out each topic's traffic from the brokers' meters of what comes in, and from its end
 * offsets.
 */
final class IncomingMetrics {
  private static final String ORIGIN = "metrics";
  private static final Pattern METER =
      Pattern.compile(
          "kafkaserverbrokertopicmetrics(messages|bytes)in(?:persec)?(total|count|counttotal|(?:one|five|fifteen)minuterate|meanrate|)");
  private static final String TOTAL = "total";

  /** A meter's attributes, the most telling first. */
  private static final ImmutableList<String> ATTRIBUTES =
      ImmutableList.of(
          TOTAL, "oneminuterate", "", "fiveminuterate", "fifteenminuterate", "meanrate");

  private record Meter(String topic, boolean inBytes, String attribute) {}

  /** Each has a series for every broker. */
  private final ListMultimap<Meter, TimeSeries> meters = LinkedListMultimap.create();

  /** By topic and partition. Several exporters may repeat a partition's offsets. */
  private final Map<String, Map<Integer, TimeSeries>> offsets = new TreeMap<>();

  private final Set<String> scrapedBrokers = new HashSet<>();

  /** Returns whether the series was of such a meter. */
  boolean collect(String metric, KafkaMetrics.Key key, TimeSeries values) {
    Matcher meter = METER.matcher(metric);
    if (!meter.matches()) {
      return false;
    }
    String attribute = meter.group(2);
    // Some rules drop the attribute's name. A count is whole, and a moving average hardly ever is.
    boolean total =
        attribute.isEmpty()
            ? IntStream.range(0, values.size()).allMatch(i -> values.value(i) % 1 == 0)
            : attribute.startsWith("count") || attribute.equals(TOTAL);
    if (total && key.process().isPresent()) {
      checkRises(key.name(), values);
    }
    meters.put(
        new Meter(key.label("topic"), meter.group(1).equals("bytes"), total ? TOTAL : attribute),
        values);
    key.process().ifPresent(scrapedBrokers::add);
    return true;
  }

  void addOffsets(KafkaMetrics.Key key, int partition, TimeSeries values) {
    offsets
        .computeIfAbsent(key.label("topic"), unused -> new TreeMap<>())
        .merge(partition, values, (one, other) -> other.size() > one.size() ? other : one);
  }

  void addTo(TopicTraffic traffic, Inventory found) {
    Set<String> topics = new TreeSet<>(offsets.keySet());
    meters.keySet().forEach(meter -> topics.add(meter.topic));
    for (String topic : topics) {
      List<TimeSeries> records = rates(topic, false);
      List<TimeSeries> bytes = rates(topic, true);
      double count = amount(topic, false, records);
      double size = amount(topic, true, bytes);
      if (records.isEmpty() == bytes.isEmpty() && count > 0 && size > 0) {
        traffic.setRecordBytes(topic, size / count);
      }
      List<TimeSeries> grown = offsetGrowth(topic, found);
      double scale =
          records.isEmpty() && bytes.isEmpty()
              ? 1
              : brokersPerScraped(found, grown.isEmpty() || records.isEmpty());
      (grown.isEmpty() ? records : grown)
          .forEach(
              part -> traffic.add(ORIGIN, topic, false, part.times(grown.isEmpty() ? scale : 1)));
      bytes.forEach(part -> traffic.add(ORIGIN, topic, true, part.times(scale)));
      if (grown.isEmpty() && records.isEmpty() && bytes.isEmpty()) {
        found.notes.leftOut("Rates, which need a second scrape; see --interval");
      }
    }
  }

  private List<TimeSeries> rates(String topic, boolean inBytes) {
    for (String attribute : ATTRIBUTES) {
      List<TimeSeries> all = meters.get(new Meter(topic, inBytes, attribute));
      List<TimeSeries> rates =
          attribute.equals(TOTAL)
              ? all.stream().filter(total -> total.size() > 1).map(TimeSeries::growth).toList()
              : all;
      if (!rates.isEmpty()) {
        return rates;
      }
    }
    return List.of();
  }

  /** The mean rate or, without any, the total since the brokers started. */
  private double amount(String topic, boolean inBytes, List<TimeSeries> rates) {
    return rates.isEmpty()
        ? meters.get(new Meter(topic, inBytes, TOTAL)).stream().mapToDouble(TimeSeries::last).sum()
        : rates.stream().mapToDouble(TimeSeries::mean).sum();
  }

  /** Each partition's records a second, if those of all are known. */
  private List<TimeSeries> offsetGrowth(String name, Inventory found) {
    Map<Integer, TimeSeries> byPartition =
        Maps.filterValues(offsets.getOrDefault(name, Map.of()), each -> each.size() > 1);
    if (byPartition.isEmpty() || byPartition.size() < found.topic(name).partitions) {
      return List.of();
    }
    List<TimeSeries> rates = new ArrayList<>();
    byPartition.forEach(
        (partition, ends) -> {
          checkRises("the end offset of " + Field.quote(name), ends);
          rates.add(ends.withoutDips().growth());
          found.topic(name).recentRecords.put(partition, (long) (ends.last() - ends.value(0)));
        });
    return rates;
  }

  private static void checkRises(String what, TimeSeries ends) {
    if (ends.last() < ends.value(0)) {
      throw new BadInputException(
          what
              + " falls; give the scrapes oldest first, without a restart or a deleted topic between them");
    }
  }

  /** A broker's meters count only the partitions that it leads. */
  private double brokersPerScraped(Inventory found, boolean matters) {
    int brokers = Math.max(found.cluster.brokers, found.cluster.brokerIds.size());
    int scraped = scrapedBrokers.size();
    if (scraped == 0 || brokers == scraped || !matters) {
      return 1;
    }
    if (brokers < scraped) {
      if (scraped > 1) {
        found.cluster.brokers = scraped;
      }
      found.notes.assumed(
          "All traffic went to the "
              + Numbers.count(scraped, "broker")
              + " scraped; if there are more, add their scrapes");
      return 1;
    }
    found.notes.assumed(
        "Each of the "
            + brokers
            + " brokers has as much traffic as the "
            + scraped
            + " scraped; add the others' scrapes to be exact");
    return (double) brokers / scraped;
  }
}
