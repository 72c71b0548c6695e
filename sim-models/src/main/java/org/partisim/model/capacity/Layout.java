package org.partisim.model.capacity;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.partisim.core.Simulation;
import org.partisim.model.controller.ControlPlane;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.metadata.Placement;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.spec.Scenario;
import org.partisim.model.workload.Load;
import org.partisim.model.workload.Spread;
import org.partisim.model.workload.Workload;

/** Where a scenario's load lands: which partitions get it, and which brokers hold those. */
public record Layout(Scenario scenario, History history, Workload workload) {
  /** As a run of the scenario, with its seed, places the partitions at the start. */
  public static Layout initial(Scenario scenario) {
    Placement placement =
        ControlPlane.initialPlacement(
            scenario.cluster(), new Simulation(scenario.seed()).random("placement"));
    return new Layout(scenario, new History(scenario, placement), new Workload(scenario));
  }

  /** The partitions that each topic of an entry has now. */
  int partitions(TopicFamily family) {
    return history.partitionCount(family.topics().get(0), history.end());
  }

  /** The ids of all partitions of an entry. */
  IntStream partitionIds(TopicFamily family) {
    int count = partitions(family);
    return family.topics().stream()
        .flatMapToInt(topic -> IntStream.range(0, count).map(topic::partition));
  }

  /** A partition's newest state. */
  PartitionState state(int partition) {
    return requireNonNull(history.stateAt(partition, history.end()));
  }

  /** For each topic entry with traffic, what one of its topics receives, by partition number. */
  Map<TopicFamily, double[]> byPartition(List<Load> loads, ToDoubleFunction<Load> amount) {
    Map<TopicFamily, double[]> amounts = new LinkedHashMap<>();
    for (Load load : loads) {
      TopicFamily family = history.family(load.topic().name());
      int partitions = partitions(family);
      Spread spread = workload.spread(load.producer(), partitions);
      double[] sums = amounts.computeIfAbsent(family, key -> new double[partitions]);
      double perTopic = amount.applyAsDouble(load) / family.topics().size();
      for (int index = 0; index < partitions; index++) {
        sums[index] += perTopic * spread.share(index);
      }
    }
    return amounts;
  }
}
