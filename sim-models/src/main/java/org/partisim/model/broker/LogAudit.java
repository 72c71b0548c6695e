package org.partisim.model.broker;

import static org.partisim.core.Time.MILLISECOND;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Time;
import org.partisim.model.log.Log;
import org.partisim.model.measure.Findings;
import org.partisim.model.measure.Gauge;
import org.partisim.model.measure.Trend;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.metadata.Topic;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.protocol.Batch;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.ProducerSpec;

/** Looks over all logs for records lost, followers and disks falling behind, and hot partitions. */
final class LogAudit {
  private record Term(Replica leader, Log log) {}

  private final Environment env;
  private final List<Broker> brokers;
  private final List<Term> terms = new ArrayList<>();
  private final Trend followerLag = new Trend();
  private final List<Trend> dirtyData = new ArrayList<>();
  private @Nullable Replica busiest;
  private long duplicatedRecords;

  /** Batches that were also written to another branch of their log, where they may yet survive. */
  private final Map<Log, List<Batch>> rewritten = new HashMap<>();

  LogAudit(Environment env, List<Broker> brokers) {
    this.env = env;
    this.brokers = brokers;
  }

  /** Notes a leader's first append in an epoch. */
  void add(Replica leader) {
    terms.add(new Term(leader, leader.log));
  }

  /** Notes the append of a batch that some broker had appended before. */
  void onWrittenAgain(Log log, Batch batch) {
    if (batch.duplicate) {
      duplicatedRecords += batch.records;
    } else {
      rewritten.computeIfAbsent(log, key -> new ArrayList<>()).add(batch);
    }
  }

  void sample() {
    double lag = 0;
    double written = 0;
    for (Term term : terms) {
      Replica leader = term.leader;
      if (leader.isLeader() && leader.log == term.log) {
        written += leader.end;
        for (Replica.Follower follower : leader.followers) {
          lag +=
              follower.offset != leader.end && follower.reader != null && follower.reader.isLive()
                  ? leader.end - follower.offset
                  : 0;
        }
        // Below the least ISR, records that were acknowledged under acks=1 stay hidden.
        lag += leader.isBelowMinIsr() ? leader.end - leader.highWatermark : 0;
        watchLock(leader);
      }
    }
    followerLag.add(lag, written);
    for (Broker broker : brokers) {
      if (dirtyData.size() == broker.id()) {
        dirtyData.add(new Trend());
      }
      dirtyData
          .get(broker.id())
          .add((double) broker.node().host().disk().backlogNanos(), (double) env.now());
    }
  }

  /** Enters a log as a possible bottleneck once it is locked much of the time. */
  private void watchLock(Replica leader) {
    if (busiest == null && leader.lockedNanos > env.now() / 2) {
      busiest = leader;
      env.meters()
          .gauge(
              Gauge.Kind.OTHER,
              "one partition's log in topic " + leader.family.spec().name(),
              "more partitions, or keys that spread more evenly",
              () -> leader.lockedNanos);
    }
  }

  void finish(Findings findings) {
    long lost = 0;
    for (Term term : terms) {
      lost += lostOf(term);
    }
    findings.add(Metric.DUPLICATED_RECORDS, (double) duplicatedRecords);
    findings.add(Metric.LOST_RECORDS, (double) lost);
    if (followerLag.isGrowing(env.meters().producedRecords / Time.toSeconds(env.now()))) {
      findings.overloaded("the data not yet replicated");
    }
    for (Broker broker : brokers) {
      if (broker.id() < dirtyData.size()
          && dirtyData.get(broker.id()).isGrowing(200.0 * MILLISECOND)) {
        findings.overloaded("the data waiting for the disk of " + broker.node().name());
        break;
      }
    }
    reportHotPartition(findings);
  }

  /** Without a leader, whatever some replica still holds may come back, and is not lost yet. */
  private long lostOf(Term term) {
    PartitionState state = env.history().latest(term.leader.partition);
    long lost = Long.MAX_VALUE;
    for (int id : state.replicas()) {
      Replica replica = brokers.get(id).replicas.get(state.partition());
      if (state.leader() == id || state.leader() == PartitionState.NO_LEADER) {
        lost =
            Math.min(
                lost,
                replica == null
                    ? missing(term.log, Log.EMPTY, 0)
                    : missing(term.log, replica.log, replica.end));
      }
    }
    return lost;
  }

  private long missing(Log written, Log survivor, long survivorEnd) {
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

  private void reportHotPartition(Findings findings) {
    for (ProducerSpec producer : env.scenario().producers()) {
      TopicFamily family = env.history().family(producer.topic());
      long total = 0;
      long[] byIndex = new long[family.topics().get(0).partitionCount()];
      for (Topic topic : family.topics()) {
        for (int index = 0; index < Math.min(byIndex.length, topic.partitionCount()); index++) {
          long records = env.meters().highWatermark(topic.partition(index));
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
        findings.max(Metric.HOT_PARTITION_SHARE, share);
        if (producer.keys().zipf() > 0 && share * byIndex.length > 2) {
          findings.notice(
              String.format(
                  Locale.ROOT,
                  "Partition %d of topic %s is hot: it took %.0f%% of the records, %.1f times an even share.",
                  hottest,
                  producer.topic(),
                  100 * share,
                  share * byIndex.length));
        }
      }
    }
  }
}
