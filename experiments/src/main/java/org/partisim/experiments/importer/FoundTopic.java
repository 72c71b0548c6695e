package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.partisim.experiments.scenario.Limits;
import org.partisim.model.spec.Setting;

/** What is known of one topic. The maps are by partition. */
final class FoundTopic {

  int partitions;
  int replication;
  boolean compacted;
  boolean tiered;

  /** Whether its settings never delete a record. */
  boolean keptForever;

  /** Whether it starts empty, as a benchmark's does. */
  boolean isNew;

  /** What a benchmark writes before its groups start to read. */
  double backlogBytes;

  /** What a record takes in its log, if that is known without its rate. */
  long recordBytes;

  /** Whether the partition count is a placeholder. */
  boolean guessed;

  final NavigableMap<Setting, String> config = new TreeMap<>();

  /** Broker ids, preferred leader first. */
  final NavigableMap<Integer, List<Integer>> replicas = new TreeMap<>();

  /** Broker ids that hold a log, when their order is unknown. */
  final NavigableMap<Integer, List<Integer>> holders = new TreeMap<>();

  final Map<Integer, Long> bytes = new TreeMap<>();
  final Map<Integer, Long> endOffsets = new TreeMap<>();

  /** Records that arrived between two readings of the offsets. */
  final Map<Integer, Long> recentRecords = new TreeMap<>();

  /** Notes that a partition of this number exists, and so do all below it. */
  FoundTopic having(int partition) {
    checkArgument(
        partition >= 0 && partition < Limits.PARTITIONS,
        "a partition's number must be from 0 to %s",
        Limits.PARTITIONS - 1);
    partitions = Math.max(partitions, partition + 1);
    return this;
  }

  /** Takes what a resource of Strimzi or Terraform declares. */
  void declare(Doc partitionCount, Doc replicationFactor, Doc settings, Notes notes) {
    int count = partitionCount.count(0);
    if (count > 0) {
      having(count - 1);
    }
    // A factor of -1 leaves the choice to the brokers.
    replication =
        replicationFactor.text().equals("-1") ? replication : replicationFactor.count(replication);
    AllowedSettings.readTopic(settings.texts(), this, notes);
  }

  static long total(Map<Integer, Long> byPartition) {
    return byPartition.values().stream().mapToLong(Long::longValue).sum();
  }

  boolean isTiered() {
    return tiered || "true".equals(config.get(Setting.REMOTE_STORAGE));
  }
}
