package org.partisim.experiments.importer;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.TimeSeries;
import org.partisim.model.spec.Setting;

/** What is known of a set of alike producers. */
final class FoundProducer {
  String topic = "";
  int count = 1;

  /** Per second; null while unknown, and infinite for as fast as possible. */
  @Nullable TimeSeries rate;

  boolean rateInBytes;

  /** Whether its traffic was measured at the brokers, which count bytes after compression. */
  boolean measured;

  long recordBytes;
  boolean even;
  boolean sendsRandomLetters;
  long keyCount;

  /** Whether that count is a guess. */
  boolean keysGuessed;

  int keyBytes;
  double compressionRatio;
  boolean librdkafka;
  boolean transactional;

  /** The bytes a second that each broker takes from it; 0 for no limit. */
  double quota;

  String clientId = "";

  final NavigableMap<Setting, String> config = new TreeMap<>();

  void setSteadyRate(double recordsPerSecond) {
    rate = TimeSeries.of(new TreeMap<>(Map.of(0L, recordsPerSecond)));
  }

  boolean compresses() {
    return !config.getOrDefault(Setting.COMPRESSION_TYPE, "none").equals("none");
  }

  /** Takes the other's client library and settings, where this has none of its own. */
  void inherit(FoundProducer other) {
    other.config.forEach(config::putIfAbsent);
    librdkafka |= other.librdkafka;
    transactional |= other.transactional;
    clientId = clientId.isEmpty() ? other.clientId : clientId;
  }
}
