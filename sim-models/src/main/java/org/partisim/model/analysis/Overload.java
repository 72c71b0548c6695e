package org.partisim.model.analysis;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.partisim.model.capacity.Demand;
import org.partisim.model.result.Bottleneck;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/**
 * Reports whether the cluster carries its load, how much more it would take, and what limits it.
 */
final class Overload {
  private static final double FAR_FROM_FULL = 0.7;

  private final Cluster cluster;
  private final Findings findings;
  private final Margins arithmetic;
  private final List<Notice.Overloaded> certain;
  private final Set<String> refusingTopics = new HashSet<>();
  private boolean producersHeldBack;

  Overload(Cluster cluster, Findings findings, Margins arithmetic) {
    this.cluster = cluster;
    this.findings = findings;
    this.arithmetic = arithmetic;
    certain =
        ImmutableList.copyOf(Iterables.filter(arithmetic.failures(), Notice.Overloaded.class));
  }

  /** Reports the verdict and the headroom, given the backlogs that have kept growing. */
  void report(List<Notice.BacklogGrows> growing, Collection<ProducerMeter> producers) {
    Scenario scenario = cluster.scenario();
    for (TopicSpec topic : scenario.topics()) {
      findings.reportForTopic(topic.name(), Metric.OVERLOADED, 0);
      findings.reportForTopic(topic.name(), Metric.UNWRITABLE_PARTITIONS, 0);
    }
    scenario.groups().forEach(group -> findings.reportForGroup(group.name(), Metric.OVERLOADED, 0));
    arithmetic.failures().forEach(findings::notice);
    for (Notice.CannotWrite topic :
        Iterables.filter(arithmetic.failures(), Notice.CannotWrite.class)) {
      findings.reportForTopic(topic.topic(), Metric.UNWRITABLE_PARTITIONS, topic.partitions());
      refusingTopics.add(topic.topic());
    }
    certain.forEach(overloaded -> mark(overloaded.resource()));
    growing.forEach(this::mark);
    producers.forEach(this::reportKeepingUp);
    boolean broken = findings.isOverloaded() || !refusingTopics.isEmpty();
    findings.report(Metric.HEADROOM, broken ? 0 : arithmetic.tightest().headroom());
  }

  private void mark(ResourceId resource) {
    if (resource.kind().isConsumers()) {
      findings.reportForGroup(resource.entry(), Metric.OVERLOADED, 1);
    } else {
      producersHeldBack = true;
      markTopics(
          producer ->
              resource.entry().isEmpty()
                  || resource
                      .entry()
                      .equals(resource.kind().isProducers() ? producer.name() : producer.topic()));
    }
  }

  private void markTopics(Predicate<ProducerSpec> writers) {
    cluster.workload().producers().stream()
        .filter(writers)
        .forEach(producer -> findings.reportForTopic(producer.topic(), Metric.OVERLOADED, 1));
  }

  /** A backlog gets a notice of its own only if nothing that is known for certain explains it. */
  private void mark(Notice.BacklogGrows backlog) {
    String name = backlog.name();
    boolean explained =
        certain.stream()
            .anyMatch(
                overloaded ->
                    !overloaded.resource().kind().isClients()
                        || overloaded.resource().entry().equals(name));
    switch (backlog.backlog()) {
      case GROUP -> findings.reportForGroup(name, Metric.OVERLOADED, 1);
      case PRODUCER -> {
        if (cluster.workload().producers().stream()
            .anyMatch(
                producer ->
                    producer.name().equals(name) && refusingTopics.contains(producer.topic()))) {
          return;
        }
        producersHeldBack = true;
        markTopics(producer -> producer.name().equals(name));
      }
      case REPLICATION, DISK -> {
        if (!refusingTopics.isEmpty()) {
          return;
        }
        markTopics(producer -> true);
      }
    }
    if (!explained) {
      findings.notice(backlog);
    }
  }

  private void reportKeepingUp(ProducerMeter meter) {
    ProducerSpec spec = meter.spec();
    if (spec.rate().isMax()) {
      producersHeldBack = true;
      findings.notice(new Notice.SendsAtFullSpeed(spec.name()));
    } else if (meter.fellBehind()
        && findings.ofTopic(spec.topic()).getOrDefault(Metric.OVERLOADED, 0.0) == 0
        && !refusingTopics.contains(spec.topic())) {
      producersHeldBack |= cluster.scenario().events().isEmpty();
      findings.notice(new Notice.FellBehind(spec.name()));
    }
  }

  /**
   * What limits the run, or would first. Call it after {@link #report}.
   *
   * @param going the events whose operations had not ended with the run
   */
  Bottleneck bottleneck(List<ResourceId> resources, Window window, List<EventSpec> going) {
    List<String> throttled =
        going.stream().filter(event -> event.throttle() > 0).map(EventSpec::name).toList();
    for (Notice.CannotWrite topic :
        Iterables.filter(arithmetic.failures(), Notice.CannotWrite.class)) {
      if (topic.cause() == Notice.WriteBlock.MIN_INSYNC_REPLICAS) {
        return new Bottleneck(
            ResourceId.ofEntry(ResourceKind.MIN_INSYNC_REPLICAS, topic.topic()),
            1,
            Bottleneck.Saturation.FULL);
      }
    }
    Optional<Notice.Overloaded> worst =
        certain.stream().max(Comparator.comparingDouble(Notice.Overloaded::load));
    if (worst.isPresent()) {
      return new Bottleneck(worst.get().resource(), 1, Bottleneck.Saturation.FULL);
    }
    // A throttled fetcher's responses come back full, although more fetchers would copy no more.
    Predicate<ResourceId> suspect =
        resource ->
            !(producersHeldBack && resource.kind().isConsumers())
                && !(resource.kind() == ResourceKind.REPLICA_FETCHER && !throttled.isEmpty())
                && !isBusyByChoice(resource);
    boolean struggling = producersHeldBack || findings.isOverloaded();
    Optional<Bottleneck> measured =
        new Bottlenecks(cluster, struggling).find(resources, window, suspect);
    if (measured.isPresent()) {
      Bottleneck found = measured.get();
      ResourceKind kind = found.resource().kind();
      double inFullBatches = arithmetic.tightest().load(resource -> resource.kind() == kind);
      return found.saturation() == Bottleneck.Saturation.KEEPING_UP
              && going.isEmpty()
              && inFullBatches > 0
              && inFullBatches < FAR_FROM_FULL
          ? new Bottleneck(
              found.resource(), found.utilisation(), Bottleneck.Saturation.SMALL_BATCHES)
          : found;
    } else if (!throttled.isEmpty() && !struggling) {
      return new Bottleneck(
          ResourceId.ofEntry(ResourceKind.REPLICATION_THROTTLE, throttled.get(0)),
          1,
          Bottleneck.Saturation.FULL);
    }
    Demand tightest = arithmetic.tightest().tightest();
    return new Bottleneck(
        tightest.resource(),
        Math.min(1, tightest.load()),
        findings.isOverloaded() ? Bottleneck.Saturation.FULL : Bottleneck.Saturation.NONE);
  }

  /** Any member of a share group that keeps up could leave its next records to an idle one. */
  private boolean isBusyByChoice(ResourceId resource) {
    return resource.kind() == ResourceKind.POLL_THREAD
        && cluster.scenario().group(resource.entry()).isShare()
        && !findings.isOverloaded();
  }
}
