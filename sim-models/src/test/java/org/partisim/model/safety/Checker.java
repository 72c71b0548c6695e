package org.partisim.model.safety;

import org.partisim.model.Simulator;
import org.partisim.model.analysis.Cluster;
import org.partisim.model.broker.Broker;
import org.partisim.model.probe.ReplicaView;
import org.partisim.model.result.RunResult;

/** Watches a run for one of Kafka's promises, and throws an AssertionError when it is broken. */
public interface Checker {
  /** Called many times a simulated second. */
  default void check(Cluster running) {}

  default void finish(Simulator simulator, RunResult result) {}

  /** A broker's replica of a partition, or null if it has none or nothing has touched it. */
  static ReplicaView replica(Cluster running, int broker, int partition) {
    return ((Broker) running.broker(broker)).replica(partition);
  }
}
