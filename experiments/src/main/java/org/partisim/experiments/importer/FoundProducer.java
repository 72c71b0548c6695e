package org.partisim.experiments.importer;

import java.util.NavigableMap;
import java.util.TreeMap;
import org.partisim.model.spec.Setting;

/** What is known of a set of alike producers. */
final class FoundProducer {
  String topic = "";
  int count = 1;

  /** NaN while unknown; infinite for as fast as possible. */
  double recordsPerSecond = Double.NaN;

  long recordBytes;
  boolean even;
  int keyCount;
  int keyBytes;
  double compressionRatio;
  boolean librdkafka;
  final NavigableMap<Setting, String> config = new TreeMap<>();

  /** Takes the other's client library and settings, where this has none of its own. */
  void inherit(FoundProducer other) {
    other.config.forEach(config::putIfAbsent);
    librdkafka |= other.librdkafka;
  }
}
