package org.partisim.experiments.scenario;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.experiments.text.Words;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.OutputSpec;
import org.partisim.model.spec.Pipelines;

/** The {@code output} of a group. */
final class OutputSection {
  private static final int MOST_PER_RECORD = 10_000;
  private static final Key<String> TOPIC =
      Key.required("topic", new Types.Text("a topic's name"), "Where the members write.");
  private static final Key<Double> RATIO =
      Key.of(
          "ratio",
          new Types.Decimal(0, MOST_PER_RECORD),
          1,
          "The records written for each one processed.");
  private static final Key<DistributionType.Stated> RECORD_SIZE =
      Key.optional(
          "record-size",
          DistributionType.SIZES,
          "The value's bytes; without it, as in the busiest input.");
  private static final Key<Keys> KEYS =
      Key.optional("keys", new KeysType(), "The keys; without it, as in the busiest input.");
  static final Section SECTION =
      new Section(
          TOPIC,
          RATIO,
          RECORD_SIZE,
          KEYS,
          QuotaSection.PRODUCER.key,
          TransactionSection.KEY,
          ProducerSection.CONFIG);
  static final Key<Node> KEY =
      Key.optional(
          "output",
          SECTION,
          "What the members write for the records that they process, which makes the group a stage of a pipeline.");

  private OutputSection() {}

  static void check(Field group) {
    if (group.has(KEY)) {
      Field output = group.at(KEY);
      Findings.attempt(
          () -> output.stated(TOPIC).ifPresent(name -> TopicSection.namedBy(output.at(TOPIC))));
      Findings.attempt(() -> ProducerSection.checkSettings(group, output));
    }
  }

  /** Refuses a cycle of topics. Call it once every group is known to be valid. */
  static void checkAcyclic(Field scenario, List<GroupSpec> groups) {
    List<GroupSpec> stuck = new ArrayList<>(groups);
    stuck.removeIf(group -> group.output() == null);
    stuck.removeAll(Pipelines.stages(groups));
    // Those that merely come after a cycle are not to blame.
    int before;
    do {
      before = stuck.size();
      Set<String> read =
          stuck.stream().flatMap(group -> group.topics().stream()).collect(Collectors.toSet());
      stuck.removeIf(group -> !read.contains(requireNonNull(group.output()).topic()));
    } while (stuck.size() < before);
    if (!stuck.isEmpty()) {
      throw scenario
          .at(ScenarioSection.GROUPS)
          .at(stuck.get(0).name())
          .at(KEY)
          .at(TOPIC)
          .invalid(
              "makes a cycle of topics: what %s writes comes back to it through %s"
                  .formatted(
                      Field.quote(stuck.get(0).name()),
                      Words.list(
                          stuck.stream()
                              .map(group -> Field.quote(requireNonNull(group.output()).topic()))
                              .distinct()
                              .toList())));
    }
  }

  static @Nullable OutputSpec spec(Field group) {
    if (!group.has(KEY)) {
      return null;
    }
    Field output = group.at(KEY);
    return new OutputSpec(
        output.get(TOPIC),
        output.get(RATIO),
        output.stated(RECORD_SIZE).map(DistributionType.Stated::distribution).orElse(null),
        output.stated(KEYS).orElse(null),
        QuotaSection.PRODUCER.of(output),
        TransactionSection.nanos(output),
        output.get(ProducerSection.CONFIG).config());
  }
}
