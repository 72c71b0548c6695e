package org.partisim.experiments.importer;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Client quotas, as {@code kafka-configs --describe} prints them or a live cluster lists them. */
final class Quotas {
  private static final String PRODUCER = "producer_byte_rate";
  private static final String CONSUMER = "consumer_byte_rate";
  private static final Pattern LINE =
      Pattern.compile(
          "(?im)^.{0,200}?configs for ((?:the default )?(?:user|client)\\b.{0,400}?) are (\\w+=.*)$");
  private static final Pattern NAME = Pattern.compile("'([^']*)'");
  private static final Pattern VALUE = Pattern.compile("(\\w+)=([\\d.E+]+)");

  /** {@code names} are those of the user and the client id, and a default quota has none. */
  private record Quota(Set<String> names, Map<String, Double> values) {}

  private final List<Quota> all = new ArrayList<>();

  void add(Collection<String> names, Map<String, Double> values) {
    all.add(
        new Quota(
            names.stream().filter(name -> !name.matches("|<default>")).collect(Collectors.toSet()),
            values));
  }

  /** Returns whether the text held any such output. */
  boolean read(Source source) {
    int before = all.size();
    if (source.text().contains("_byte_rate=")) {
      LINE.matcher(source.text())
          .results()
          .forEach(
              line -> {
                Map<String, Double> values = new TreeMap<>();
                VALUE
                    .matcher(line.group(2))
                    .results()
                    .forEach(pair -> values.put(pair.group(1), Double.parseDouble(pair.group(2))));
                add(
                    NAME.matcher(line.group(1)).results().map(name -> name.group(1)).toList(),
                    values);
              });
    }
    return all.size() > before;
  }

  /** Gives each producer and group the quota that names it, or else a default one. */
  void apply(Inventory found) {
    Set<Quota> used = new HashSet<>();
    found.producers.forEach(
        (name, producer) ->
            producer.quota = find(PRODUCER, List.of(name, producer.clientId), used));
    found.groups.forEach(
        (name, group) ->
            group.quota = find(CONSUMER, Sets.union(Set.of(name), group.clientIds), used));
    if (!used.isEmpty()) {
      found.notes.assumed(
          "All the processes of a producer or group share one quota on each broker");
    }
    for (Quota quota : all) {
      if (!used.contains(quota)) {
        found.notes.withheld(
            "Quotas of users and clients that match no producer or group", quota.names.toString());
      }
      Sets.difference(quota.values.keySet(), Set.of(PRODUCER, CONSUMER))
          .forEach(kind -> found.notes.leftOut("Quotas on anything but bytes"));
    }
  }

  private double find(String kind, Collection<String> names, Set<Quota> used) {
    Optional<Quota> found =
        all.stream()
            .filter(quota -> quota.values.containsKey(kind))
            .filter(quota -> quota.names.isEmpty() || !Collections.disjoint(quota.names, names))
            .max(Comparator.comparingInt(quota -> quota.names.size()));
    found.ifPresent(used::add);
    return found.map(quota -> quota.values.get(kind)).orElse(0.0);
  }
}
