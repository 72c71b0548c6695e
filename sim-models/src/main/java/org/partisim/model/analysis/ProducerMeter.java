package org.partisim.model.analysis;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.SECOND;

import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.core.LatencyRecorder;
import org.partisim.core.Time;
import org.partisim.model.client.producer.ProducerEntry;
import org.partisim.model.probe.ProducerProbe;
import org.partisim.model.probe.Remap;
import org.partisim.model.protocol.Batch;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.ProducerSpec;

/** Measures the producers of one scenario entry. */
final class ProducerMeter implements ProducerProbe, Instrument {
  /** A write that has waited this long beyond twice the usual is not merely on its way. */
  private static final long STALLED_NANOS = 2 * SECOND;

  private final Flow flow;
  private final Outages outages;
  private final Consumer<Remap> remaps;

  private @Nullable Cluster cluster;
  private @Nullable ProducerEntry entry;
  private long offeredAtCut;
  private double latencyNanos;
  private long peakBacklog;
  private boolean stalled;

  ProducerMeter(Flow flow, Outages outages, Consumer<Remap> remaps) {
    this.flow = flow;
    this.outages = outages;
    this.remaps = remaps;
  }

  /** Gives it the producers to look at, once they exist. */
  void attach(Cluster cluster, ProducerEntry entry) {
    this.cluster = cluster;
    this.entry = entry;
  }

  private Cluster cluster() {
    return requireNonNull(cluster);
  }

  private ProducerEntry entry() {
    return requireNonNull(entry);
  }

  @Override
  public void onRequest(int batches, long batchBytes) {
    flow.count(Flow.Count.REQUESTS, 1);
    flow.count(Flow.Count.BATCHES, batches);
    flow.count(Flow.Count.BATCH_BYTES, (double) batchBytes);
  }

  @Override
  public void onAcknowledged(Batch batch, double valueBytes, long blockedNanos, long at) {
    flow.count(Flow.Count.PRODUCED, batch.records);
    flow.count(Flow.Count.VALUE_BYTES, valueBytes);
    flow.count(Flow.Count.STORED_BYTES, batch.storedBytes);
    long longest = at - batch.firstSentAt;
    int spread = batch.records;
    if (blockedNanos > 0) {
      flow.latency.record(
          longest + blockedNanos, longest + blockedNanos, 1, batch.ageNanos - blockedNanos);
      spread--;
    }
    flow.latency.record(at - batch.lastSentAt, longest, spread, batch.ageNanos);
    outages.onAcknowledged(batch.partition, batch.firstSentAt);
  }

  @Override
  public void onRemap(Remap remap) {
    remaps.accept(remap);
  }

  /** Counts the records that have been offered since the last cut. */
  void catchUp() {
    long offered = entry().counts().offered();
    flow.count(Flow.Count.OFFERED, (double) (offered - offeredAtCut));
    offeredAtCut = offered;
    LatencyRecorder latency = flow.latency.sinceSent();
    latencyNanos += latency.count() == 0 ? 0 : latency.meanNanos() * latency.count();
  }

  /** Whether a batch that was begun before a time is still unanswered. */
  boolean hasWriteFromBefore(long time) {
    boolean[] found = {false};
    entry().forEachUnsettled(batch -> found[0] |= batch.firstSentAt < time);
    return found[0];
  }

  @Override
  public void sample(Map<TimeStep.Series, Double> step) {
    ProducerEntry.Counts counts = entry().counts();
    if (cluster().scenarioTime() > cluster().scenario().warmupNanos()) {
      peakBacklog = Math.max(peakBacklog, counts.backlog());
    }
    step.merge(TimeStep.Series.PRODUCER_BACKLOG_RECORDS, (double) counts.waiting(), Double::sum);
  }

  /** Counts the writes that are stalled at the end of the run with their wait so far. */
  void recordStalledWrites() {
    long now = cluster().now();
    double meanNanos = latencyNanos / Math.max(1, entry().counts().acknowledged());
    double usualNanos = Math.max((double) entry().lingerNanos(), meanNanos);
    entry()
        .forEachUnsettled(
            batch -> {
              if (now - batch.firstSentAt > STALLED_NANOS + 2 * usualNanos) {
                stalled = true;
                flow.latency.record(
                    now - batch.lastSentAt, now - batch.firstSentAt, batch.records, batch.ageNanos);
              }
            });
    entry()
        .forEachUnsent(
            (records, firstDueAt, lastDueAt) -> {
              if (now - firstDueAt > STALLED_NANOS) {
                flow.latency.recordUnsent(now - lastDueAt, now - firstDueAt, records);
              }
            });
  }

  @Override
  public void finish(Findings findings) {
    ProducerEntry.Counts counts = entry().counts();
    String topic = flow.key.topic();
    findings.reportForTopic(topic, Metric.FAILED_RECORDS, (double) counts.failed());
    findings.reportForTopic(topic, Metric.MAX_BACKLOG_RECORDS, (double) peakBacklog);
    findings.reportForTopic(topic, Metric.LOST_RECORDS, (double) counts.vanished());
    findings.reportForTopic(topic, Metric.ABORTED_RECORDS, (double) counts.aborted());
    findings.report(Metric.REORDERED_RECORDS, (double) counts.reordered());
    if (stalled) {
      findings.notice(new Notice.WritesStillWaiting(flow.key.client()));
    }
  }

  ProducerSpec spec() {
    return entry().spec();
  }

  /** Whether more than a second's records have waited behind a blocked {@code send}. */
  boolean fellBehind() {
    return peakBacklog > 10 + entry().counts().offered() / Time.toSeconds(cluster().now());
  }

  /** Tells the outages of the writes that are still waiting for them to end. */
  void reportUnacknowledged() {
    entry().forEachUnsettled(batch -> outages.onUnacknowledged(batch.partition, batch.firstSentAt));
  }
}
