package org.partisim.model.analysis;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.metadata.Topic;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.probe.ReplicaProbe;
import org.partisim.model.probe.ReplicaView;
import org.partisim.model.probe.ResourceProbe;
import org.partisim.model.protocol.Batch;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.storage.PartitionLog;

/** Looks over all logs for records lost, followers falling behind, and hot partitions. */
final class LogAudit implements ReplicaProbe {
  private record Term(ReplicaView leader, PartitionLog log) {}

  private final History history;
  private final Outages outages;
  private final ResourceProbe resources;
  private final List<Term> terms = new ArrayList<>();
  private double unreplicated;
  private double written;
  private @Nullable ReplicaView busiest;
  private long duplicatedRecords;

  /** Partitions that a replica has led without having all of their old data. */
  private final IntSet ledFromBehind = new IntLinkedOpenHashSet();

  /** Batches that were also written to another branch of their log, where they may yet survive. */
  private final Map<PartitionLog, List<Batch>> rewritten = new HashMap<>();

  LogAudit(History history, Outages outages, ResourceProbe resources) {
    this.history = history;
    this.outages = outages;
    this.resources = resources;
  }

  @Override
  public void onLeading(ReplicaView leader) {
    if (leader.endOffset() < 0) {
      ledFromBehind.add(leader.state().partition());
    }
    outages.onLeading(leader.state());
  }

  @Override
  public void onReplicating(PartitionState state) {
    outages.onReplicating(state);
  }

  @Override
  public void onFirstAppend(ReplicaView leader) {
    if (!history.isInternal(leader.state().partition())) {
      terms.add(new Term(leader, leader.log()));
    }
  }

  @Override
  public void onWrittenAgain(PartitionLog log, Batch batch) {
    if (batch.duplicate) {
      duplicatedRecords += batch.records;
    } else {
      rewritten.computeIfAbsent(log, key -> new ArrayList<>()).add(batch);
    }
  }

  void sample(Cluster cluster) {
    unreplicated = 0;
    written = 0;
    for (Term term : terms) {
      ReplicaView leader = term.leader;
      if (leader.isLeader() && leader.log() == term.log) {
        written += (double) leader.endOffset();
        unreplicated += (double) leader.unreplicatedRecords();
        watchLock(leader, cluster.now());
      }
    }
  }

  /** What followers lacked at the last sample. */
  double unreplicatedRecords() {
    return unreplicated;
  }

  /** What their leaders had taken by then. */
  double writtenRecords() {
    return written;
  }

  /** Enters a log as a possible bottleneck once it is locked much of the time. */
  private void watchLock(ReplicaView leader, long now) {
    if (busiest == null && leader.lockedNanos() > now / 2) {
      busiest = leader;
      resources.watch(
          ResourceId.ofEntry(ResourceKind.PARTITION_LOG, topicOf(leader)),
          () -> (double) leader.lockedNanos());
    }
  }

  private String topicOf(ReplicaView replica) {
    return history.topicOf(replica.state().partition()).family().spec().name();
  }

  void finish(Cluster cluster, Findings findings) {
    for (Term term : terms) {
      findings.reportForTopic(
          topicOf(term.leader), Metric.LOST_RECORDS, (double) lostOf(cluster, term));
    }
    for (int partition : ledFromBehind.toIntArray()) {
      ReplicaView leader = requireNonNull(cluster.leaderOf(partition));
      long kept = Math.min(leader.endOffset(), leader.log().epoch().keepsOldDataUntil());
      findings.reportForTopic(topicOf(leader), Metric.LOST_RECORDS, (double) -kept);
    }
    findings.report(Metric.DUPLICATED_RECORDS, (double) duplicatedRecords);
    reportHotPartition(cluster, findings);
  }

  /** Without a leader, whatever some replica still holds may come back, and is not lost yet. */
  private long lostOf(Cluster cluster, Term term) {
    PartitionState state = history.latest(term.leader.state().partition());
    long lost = Long.MAX_VALUE;
    for (int id : state.replicas()) {
      ReplicaView replica = cluster.broker(id).replica(state.partition());
      if (state.leader() == id || state.leader() == PartitionState.NO_LEADER) {
        lost =
            Math.min(
                lost,
                replica == null
                    ? missing(term.log, PartitionLog.EMPTY, 0)
                    : missing(term.log, replica.log(), replica.endOffset()));
      }
    }
    return lost;
  }

  private long missing(PartitionLog written, PartitionLog survivor, long survivorEnd) {
    long missing = written.epoch().acknowledgedBeyond(survivor.epoch(), survivorEnd);
    for (Batch batch : rewritten.getOrDefault(written, List.of())) {
      Batch copy = batch.copyIn(survivor, survivorEnd);
      missing -=
          copy != null && copy != batch && written.epoch().isAcknowledged(batch.endOffset)
              ? batch.records
              : 0;
    }
    return missing;
  }

  private void reportHotPartition(Cluster cluster, Findings findings) {
    for (ProducerSpec producer : cluster.workload().producers()) {
      TopicFamily family = history.family(producer.topic());
      long total = 0;
      long[] byIndex = new long[family.topics().get(0).partitionCount()];
      for (Topic topic : family.topics()) {
        for (int index = 0; index < Math.min(byIndex.length, topic.partitionCount()); index++) {
          long records = cluster.highWatermark(topic.partition(index));
          byIndex[index] += records;
          total += records;
        }
      }
      int hottest =
          IntStream.range(0, byIndex.length)
              .boxed()
              .max(Comparator.comparingLong(index -> byIndex[index]))
              .orElseThrow();
      if (total > 0) {
        double share = (double) byIndex[hottest] / total;
        findings.reportForTopic(producer.topic(), Metric.HOT_PARTITION_SHARE, share);
        if (producer.keys().isSkewed() && share * byIndex.length > 2) {
          findings.notice(
              new Notice.HotPartition(producer.topic(), hottest, share, byIndex.length));
        }
      }
    }
  }
}
