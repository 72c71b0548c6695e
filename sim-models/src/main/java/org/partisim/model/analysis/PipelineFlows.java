package org.partisim.model.analysis;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.partisim.core.LatencyRecorder;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.OutputSpec;
import org.partisim.model.spec.Pipelines;
import org.partisim.model.spec.Scenario;

/**
 * Sorts out the flows of pipelines. A record that a group writes is due when its input was first
 * sent, so its latency since it was due is that of the whole pipeline so far.
 */
final class PipelineFlows {
  private final Set<String> outputTopics;

  /** The groups that write an output, and those of them whose output another group reads. */
  private final Set<String> writing = new HashSet<>();

  private final Set<String> followed = new HashSet<>();

  PipelineFlows(Scenario scenario) {
    outputTopics = scenario.outputTopics();
    for (GroupSpec group : scenario.groups()) {
      OutputSpec output = group.output();
      if (output != null) {
        writing.add(group.name());
        if (scenario.groups().stream().anyMatch(next -> next.topics().contains(output.topic()))) {
          followed.add(group.name());
        }
      }
    }
  }

  private boolean isDerived(Flow flow) {
    return flow.key.isGroup()
        ? outputTopics.contains(flow.key.topic())
        : Pipelines.groupOf(flow.key.client()).isPresent();
  }

  /**
   * The latencies of some flows with the wait behind a blocked {@code send}, and without earlier
   * stages.
   */
  LatencyRecorder full(List<Flow> flows) {
    return sum(flows, flow -> isDerived(flow) ? flow.latency.sinceSent() : flow.latency.sinceDue());
  }

  /**
   * From the first producer to the last of the groups that these flows belong to. It is empty
   * outside pipelines.
   */
  LatencyRecorder whole(List<Flow> reads) {
    List<Flow> stages =
        reads.stream()
            .filter(flow -> isDerived(flow) || writing.contains(flow.key.client()))
            .toList();
    List<Flow> last =
        stages.stream().filter(flow -> !followed.contains(flow.key.client())).toList();
    return sum(
        last.isEmpty() ? stages : last,
        flow -> isDerived(flow) ? flow.latency.sinceDue() : flow.latency.sinceSent());
  }

  private static LatencyRecorder sum(List<Flow> flows, Function<Flow, LatencyRecorder> latencies) {
    LatencyRecorder sum = new LatencyRecorder();
    flows.forEach(flow -> sum.add(latencies.apply(flow)));
    return sum;
  }
}
