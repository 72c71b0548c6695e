package org.partisim.experiments.importer;

import com.google.common.collect.Maps;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Setting;

/** What is known of the servers. Brokers go by Kafka's own ids here. */
final class FoundCluster {
  @Nullable MetadataMode metadata;
  @Nullable KafkaVersion kafka;
  int brokers;
  int controllers;
  int zones;
  boolean zonesKnown;
  boolean tls;
  String preset = ClusterSpec.DEFAULT_HARDWARE;
  boolean presetKnown;

  /** Whether the controllers were counted in a list of addresses, which may name only some. */
  boolean controllersFromAddresses;

  /** Whether topics were described without ids, as only releases before 2.8 do. */
  boolean lacksTopicIds;

  /** Brokers that the cluster itself named. */
  final NavigableSet<Integer> brokerIds = new TreeSet<>();

  /** Brokers whose configuration file was given, which may be only some of them. */
  final NavigableSet<Integer> configuredIds = new TreeSet<>();

  final Map<Integer, String> racks = new HashMap<>();
  final NavigableMap<Setting, String> config = new TreeMap<>();
  final Map<Machine, Double> hardware = new EnumMap<>(Machine.class);

  private static final Pattern VERSION = Pattern.compile("(\\d{1,2})\\.(\\d{1,2})(\\D.*)?");

  /** Takes those figures that are above 0. */
  void addHardware(Map<Machine, Double> figures) {
    hardware.putAll(Maps.filterValues(figures, value -> value > 0));
  }

  /** Takes the release from text such as {@code 3.8.1} or {@code 3.8-IV0}, if it is such. */
  void readVersion(String text) {
    Matcher version = VERSION.matcher(text);
    if (version.matches()) {
      kafka =
          new KafkaVersion(Integer.parseInt(version.group(1)), Integer.parseInt(version.group(2)));
    }
  }
}
