package org.partisim.experiments.importer;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.partisim.model.spec.Setting;

/** What is known of one consumer group. */
final class FoundGroup {
  final NavigableSet<String> topics = new TreeSet<>();
  int consumers;

  /** Whether it was seen to have no members. */
  boolean idle;

  /** Whether its consumers are known to do no work, as in a benchmark. */
  boolean discardsRecords;

  /** Whether it starts at its topics' oldest records. */
  boolean startsBehind;

  boolean commitsItself;

  /** Whether it is known to wait for its own commits. */
  boolean commitsAndWaits;

  boolean librdkafka;
  boolean share;

  /** The bytes a second that each broker gives it; 0 for no limit. */
  double quota;

  final Set<String> clientIds = new TreeSet<>();

  boolean staticMembers;
  final NavigableMap<Setting, String> config = new TreeMap<>();

  /** KEDA's settings, whose values are numbers, flags, fixed words, or lists and maps of them. */
  final Map<String, Object> keda = new LinkedHashMap<>();

  /** Takes the other's settings, where this has none of its own. */
  void inherit(FoundGroup other) {
    other.config.forEach(config::putIfAbsent);
    consumers = consumers > 0 ? consumers : other.consumers;
    commitsItself |= other.commitsItself;
    commitsAndWaits |= other.commitsAndWaits;
    librdkafka |= other.librdkafka;
    staticMembers |= other.staticMembers;
    if (clientIds.isEmpty()) {
      clientIds.addAll(other.clientIds);
    }
  }
}
