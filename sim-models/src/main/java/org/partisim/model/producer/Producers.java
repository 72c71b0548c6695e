package org.partisim.model.producer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Time;
import org.partisim.model.keys.KeySet;
import org.partisim.model.measure.Effect;
import org.partisim.model.measure.Findings;
import org.partisim.model.measure.Gauge;
import org.partisim.model.measure.Meters;
import org.partisim.model.measure.Part;
import org.partisim.model.measure.Trend;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.protocol.Environment;
import org.partisim.model.result.Metric;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.ProducerSpec;

/** All of a scenario's producers, and what is reported about them. */
public final class Producers implements Part {
  /** Where the records that applications offered are now. */
  public record Tally(long offered, long acknowledged, long failed, long backlog) {}

  /** The producers of one scenario entry. */
  private static final class Entry {
    final ProducerSetup setup;
    final List<Producer> producers;
    final Trend waiting = new Trend();
    long acknowledgedInWarmup;
    long peakBacklog;

    Entry(ProducerSetup setup, List<Producer> producers) {
      this.setup = setup;
      this.producers = producers;
    }
  }

  private final Environment env;
  private final List<Entry> entries = new ArrayList<>();

  public Producers(Environment env) {
    this.env = env;
    int started = 0;
    for (ProducerSpec spec : env.scenario().producers()) {
      ProducerSetup setup = new ProducerSetup(env, spec);
      List<Producer> producers = new ArrayList<>();
      for (int i = 1; i <= spec.count(); i++) {
        producers.add(
            new Producer(
                env,
                setup,
                "producer " + spec.name() + "-" + i,
                started++ % env.cluster().zones()));
      }
      Entry entry = new Entry(setup, producers);
      entries.add(entry);
      env.simulation()
          .at(
              env.scenario().warmupNanos(),
              () -> entry.acknowledgedInWarmup = tally(producers).acknowledged);
      addGauges(setup, producers.get(0));
    }
  }

  /** The first producer stands for those alike. */
  private void addGauges(ProducerSetup setup, Producer first) {
    Meters meters = env.meters();
    String name = "producer " + setup.spec.name();
    meters.gauge(
        Gauge.Kind.OTHER,
        "the thread that calls send in " + name,
        "more producers, or lighter compression",
        () -> first.application.workNanos);
    meters.gauge(
        Gauge.Kind.OTHER,
        "the sender thread of " + name,
        "more producers, or fewer partitions",
        () -> first.senderWorkNanos);
    meters.gauge(
        Gauge.Kind.OTHER,
        "the network out of " + name,
        "more producers, a faster network or compression",
        first.node().host().out());
    meters.gauge(
        Gauge.Kind.WAITING,
        "a connection of " + name + ", on which the broker serves one request at a time",
        "more producers or partitions, a larger batch.size, or on a long round trip more requests in flight",
        () ->
            first.routes.destinations.stream()
                .mapToLong(destination -> destination.saturatedNanos)
                .reduce(first.application.blockedNanos(env.now()), Math::max));
    meters.gauge(
        Gauge.Kind.CAUSE,
        "the buffer of "
            + name
            + ", used up by nearly empty batches that each reserve a whole batch.size",
        "a larger buffer.memory, a smaller batch.size or fewer partitions",
        () ->
            setup.reservesBatches
                    && 4 * first.deliveries.acknowledged
                        < first.deliveries.acknowledgedBatches * setup.batchCapacity
                ? first.application.blockedNanos(env.now())
                : 0);
  }

  @Override
  public void catchUp() {
    entries.forEach(entry -> entry.producers.forEach(Producer::catchUp));
    env.meters().offeredRecords = tally().offered;
  }

  /** Records in buffers or in flight, counted batch by batch and so apart from the tally. */
  public long buffered() {
    return entries.stream()
        .flatMap(entry -> entry.producers.stream())
        .mapToLong(producer -> producer.deliveries.buffered())
        .sum();
  }

  public Tally tally() {
    return tally(entries.stream().flatMap(entry -> entry.producers.stream()).toList());
  }

  private static Tally tally(List<Producer> producers) {
    long offered = 0;
    long acknowledged = 0;
    long failed = 0;
    long backlog = 0;
    for (Producer producer : producers) {
      offered += producer.application.offered;
      acknowledged += producer.deliveries.acknowledged;
      failed += producer.deliveries.failed + producer.application.timedOut;
      backlog += producer.application.backlog();
    }
    return new Tally(offered, acknowledged, failed, backlog);
  }

  @Override
  public @Nullable Effect handle(EventSpec event) {
    if (event.action() != EventSpec.Action.ADD_PARTITIONS) {
      return null;
    }
    TopicFamily family = env.history().family(event.subject());
    int before = family.topics().get(0).partitionCount();
    int after = Math.max(before, (int) event.amount());
    return () -> {
      Stream<KeySet> keySets =
          entries.stream()
              .map(entry -> entry.setup)
              .filter(setup -> setup.family == family && setup.hashesKeys)
              .map(setup -> requireNonNull(setup.keys));
      // With no keyed producer, the answer is still of use: what would happen to any keys.
      double moved =
          keySets
              .mapToDouble(keys -> keys.movedFraction(before, after))
              .max()
              .orElseGet(() -> new KeySet(Keys.RANDOM, Client.JAVA).movedFraction(before, after));
      return Map.of(Metric.KEYS_MOVED_FRACTION, moved);
    };
  }

  @Override
  public void sample(Map<TimeStep.Series, Double> step) {
    for (Entry entry : entries) {
      Tally tally = tally(entry.producers);
      double waiting = tally.offered - tally.acknowledged - tally.failed;
      // Records that are given up for lack of capacity are a backlog too, only one that is dropped.
      entry.waiting.add(waiting + tally.failed, (double) tally.offered);
      if (env.now() > env.scenario().warmupNanos()) {
        entry.peakBacklog = Math.max(entry.peakBacklog, tally.backlog);
      }
      step.merge(TimeStep.Series.PRODUCER_BACKLOG_RECORDS, waiting, Double::sum);
    }
  }

  @Override
  public void finish(Findings findings) {
    for (Entry entry : entries) {
      Tally tally = tally(entry.producers);
      findings.add(Metric.FAILED_RECORDS, (double) tally.failed);
      findings.max(Metric.MAX_BACKLOG_RECORDS, (double) entry.peakBacklog);
      long bytes = 0;
      boolean stalled = false;
      for (Producer producer : entry.producers) {
        stalled |= producer.deliveries.reportStalled();
        bytes += producer.deliveries.acknowledgedBytes;
        findings.add(Metric.LOST_RECORDS, (double) producer.deliveries.vanished);
        findings.add(Metric.REORDERED_RECORDS, (double) producer.deliveries.reordered);
      }
      double seconds = Time.toSeconds(env.now() - env.scenario().warmupNanos());
      env.meters()
          .flows
          .put(
              entry.setup.spec.name(),
              new Meters.Flow(
                  (tally.acknowledged - entry.acknowledgedInWarmup) / seconds,
                  (double) bytes / tally.acknowledged));
      if (stalled) {
        findings.notice(
            "Some writes of producer "
                + entry.setup.spec.name()
                + " were still waiting at the end; latency counts their wait so far.");
      }
      reportKeepingUp(entry, tally.offered / Time.toSeconds(env.now()), findings);
    }
  }

  private void reportKeepingUp(Entry entry, double perSecond, Findings findings) {
    String name = entry.setup.spec.name();
    double usualSeconds = 0.1 + 2 * Time.toSeconds(entry.setup.lingerNanos);
    if (entry.setup.spec.rate().isMax()) {
      findings.holdProducersBack();
      findings.notice(
          "Producer "
              + name
              + " sends as fast as it can, so its latency is the time to drain a full buffer.");
    } else if (entry.waiting.isGrowing(10 + perSecond * usualSeconds)) {
      findings.holdProducersBack();
      findings.overloaded("the backlog of producer " + name);
    } else if (entry.peakBacklog > 10 + perSecond) {
      if (env.scenario().events().isEmpty()) {
        findings.holdProducersBack();
      }
      findings.notice(
          "Producer "
              + name
              + " fell behind for a time, with send blocked. Latency leaves that wait out: see max_backlog_records.");
    }
  }
}
