package org.partisim.model.analysis;

import com.google.common.collect.Sets;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.partisim.core.Simulation;
import org.partisim.core.resource.Resource;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.metadata.History;
import org.partisim.model.probe.ConsumerProbe;
import org.partisim.model.probe.Probes;
import org.partisim.model.probe.ProducerProbe;
import org.partisim.model.probe.ReplicaProbe;
import org.partisim.model.probe.ResourceProbe;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerSpec;

/**
 * The probes that roles report to. What they hear gathers in one window, which {@link #cut} adds to
 * every window that is open.
 */
public final class Meters implements Probes {
  final Map<String, ProducerMeter> producers = new LinkedHashMap<>();
  final Map<String, GroupMeter> groups = new LinkedHashMap<>();
  final Outages outages = new Outages();
  final LogAudit audit;

  /** The resources that may turn out to be the bottleneck. */
  final List<ResourceId> resourceIds = new ArrayList<>();

  private final Simulation simulation;
  private final History history;
  private final List<Resource> resources = new ArrayList<>();
  private final DoubleArrayList busyNanosAtCut = new DoubleArrayList();
  private final Window current = new Window();
  private final Set<Window> open = new LinkedHashSet<>();
  private final Set<Window> simulatedOnly = new HashSet<>();
  private long cutAt;
  private long crossZoneBytesAtCut;
  private long brokerCpuNanosAtCut;

  public Meters(Simulation simulation, History history) {
    this.simulation = simulation;
    this.history = history;
    audit = new LogAudit(history, outages, resources());
  }

  @Override
  public ResourceProbe resources() {
    return (id, resource) -> {
      resourceIds.add(id);
      resources.add(resource);
      busyNanosAtCut.add(0);
    };
  }

  @Override
  public ReplicaProbe replicas() {
    return audit;
  }

  @Override
  public ProducerProbe producer(ProducerSpec spec) {
    Flow flow = newFlow(new Flow.Key(spec.topic(), spec.name(), false));
    ProducerMeter meter =
        new ProducerMeter(
            flow, outages, remap -> groups.values().forEach(group -> group.onRemap(remap)));
    producers.put(spec.name(), meter);
    return meter;
  }

  @Override
  public ConsumerProbe group(GroupSpec spec, Subscription subscription) {
    Map<String, Flow> flows = new LinkedHashMap<>();
    spec.topics()
        .forEach(topic -> flows.put(topic, newFlow(new Flow.Key(topic, spec.name(), true))));
    GroupMeter meter = new GroupMeter(simulation, history, subscription, flows, spec.isShare());
    groups.put(spec.name(), meter);
    return meter;
  }

  private Flow newFlow(Flow.Key key) {
    Flow flow = new Flow(key);
    current.flows.add(flow);
    return flow;
  }

  /** A window that takes in everything from the last cut on, until it is closed. */
  Window open() {
    Window window = new Window();
    open.add(window);
    return window;
  }

  /** Like {@link #open}, for a window that leaves skipped time out. */
  Window openForSimulated() {
    Window window = open();
    simulatedOnly.add(window);
    return window;
  }

  void close(Window window) {
    open.remove(window);
    simulatedOnly.remove(window);
  }

  /** Counts what a span of skipped time would have measured. Call it just after a cut. */
  void addSkipped(Window span) {
    Sets.difference(open, simulatedOnly).forEach(window -> window.add(span, 1));
  }

  /** Whether a record that was sent before a time has yet to be acknowledged or read. */
  boolean hasRecordsFromBefore(long time) {
    return producers.values().stream().anyMatch(producer -> producer.hasWriteFromBefore(time))
        || groups.values().stream().anyMatch(group -> group.hasUnreadFromBefore(time));
  }

  void closeAll() {
    open.clear();
  }

  /** Brings every open window up to now. */
  void cut(Cluster cluster) {
    cut(cluster, open);
  }

  /** Adds what has been heard since the last cut to these windows alone. */
  void cut(Cluster cluster, Set<Window> windows) {
    cluster.catchUp();
    producers.values().forEach(ProducerMeter::catchUp);
    groups.values().forEach(GroupMeter::catchUp);
    long crossZoneBytes = cluster.network().crossZoneBytes();
    long brokerCpuNanos =
        cluster.brokers().all().stream().mapToLong(broker -> broker.node().cpu().usedNanos()).sum();
    current.nanos = (double) (simulation.now() - cutAt);
    current.crossZoneBytes = (double) (crossZoneBytes - crossZoneBytesAtCut);
    current.brokerCpuNanos = (double) (brokerCpuNanos - brokerCpuNanosAtCut);
    for (int i = 0; i < resources.size(); i++) {
      double busy = resources.get(i).busyNanos();
      current.busyNanos.add(busy - busyNanosAtCut.set(i, busy));
    }
    windows.forEach(window -> window.add(current, 1));
    current.reset();
    cutAt = simulation.now();
    crossZoneBytesAtCut = crossZoneBytes;
    brokerCpuNanosAtCut = brokerCpuNanos;
  }

  /** The highest utilisation among the resources of some kinds. */
  double busiest(Window window, Predicate<ResourceKind> kinds) {
    return IntStream.range(0, resourceIds.size())
        .filter(index -> kinds.test(resourceIds.get(index).kind()))
        .mapToDouble(window::utilisation)
        .max()
        .orElse(0);
  }
}
