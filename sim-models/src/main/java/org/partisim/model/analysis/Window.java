package org.partisim.model.analysis;

import static org.partisim.core.Time.SECOND;

import com.google.common.primitives.Doubles;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;

/** Everything that was measured over a span of time. Windows add up to longer ones. */
final class Window {
  /** In the order in which {@link Meters} made them. */
  final List<Flow> flows = new ArrayList<>();

  /** By resource, in the order of {@link Meters#resourceIds}. */
  final DoubleArrayList busyNanos = new DoubleArrayList();

  double nanos;
  double crossZoneBytes;
  double brokerCpuNanos;

  void add(Window other, double times) {
    nanos += other.nanos * times;
    crossZoneBytes += other.crossZoneBytes * times;
    brokerCpuNanos += other.brokerCpuNanos * times;
    for (int i = 0; i < other.flows.size(); i++) {
      if (i == flows.size()) {
        flows.add(new Flow(other.flows.get(i).key));
      }
      flows.get(i).add(other.flows.get(i), times);
    }
    busyNanos.size(Math.max(busyNanos.size(), other.busyNanos.size()));
    double[] busy = busyNanos.elements();
    for (int i = 0; i < other.busyNanos.size(); i++) {
      busy[i] += other.busyNanos.getDouble(i) * times;
    }
  }

  void reset() {
    nanos = 0;
    crossZoneBytes = 0;
    brokerCpuNanos = 0;
    flows.forEach(Flow::reset);
    busyNanos.clear();
  }

  double seconds() {
    return nanos / SECOND;
  }

  /** A resource's busy share, from 0 to 1. */
  double utilisation(int resource) {
    return resource < busyNanos.size() && nanos > 0
        ? Doubles.constrainToRange(busyNanos.getDouble(resource) / nanos, 0, 1)
        : 0;
  }

  /** What a producer entry wrote. */
  Flow written(String producer) {
    return flows.stream()
        .filter(flow -> !flow.key.isGroup() && flow.key.client().equals(producer))
        .findFirst()
        .orElseThrow();
  }

  /** The records that all producers together had acknowledged in a topic entry. */
  double producedTo(String topic) {
    return flows.stream()
        .filter(flow -> flow.key.topic().equals(topic))
        .mapToDouble(flow -> flow.get(Flow.Count.PRODUCED))
        .sum();
  }
}
