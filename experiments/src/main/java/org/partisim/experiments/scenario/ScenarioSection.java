package org.partisim.experiments.scenario;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.BusiestStretch;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Pipelines;
import org.partisim.model.spec.Scenario;

/** The top level of a scenario file. */
final class ScenarioSection {
  private static final long WARMUP_NANOS = 10 * SECOND;

  static final Key<String> DESCRIPTION =
      Key.optional("description", Types.TEXT, "What the study asks; the report shows it.")
          .unsweepable();
  private static final Key<Long> SEED =
      Key.of(
              "seed",
              new Types.Whole(Long.MIN_VALUE, Long.MAX_VALUE),
              1,
              "Fixes every random choice.")
          .unsweepable();
  static final Key<Double> DURATION =
      Key.of(
          "duration",
          new Amount(Quantity.TIME, MILLISECOND, Amount.LONGEST_NANOS),
          "60s",
          "Simulated time, warm-up included.");
  private static final Key<Double> WARMUP =
      Key.optional("warmup", Amount.TIME, "Left out of rates, latencies and utilisation.")
          .derived(
              "10s, or half of a duration under 20s",
              scenario ->
                  Quantity.TIME.format(
                      (double) Math.min(WARMUP_NANOS, Amount.nanos(scenario, DURATION) / 2)),
              "duration");
  static final Key<Integer> REPLICATIONS =
      Key.of(
              "replications",
              new Types.Count(1, Limits.REPLICATIONS),
              1,
              "Runs per point, each with its own random streams.")
          .unsweepable();
  private static final Key<Double> RESOLUTION =
      Key.of(
          "resolution",
          new Amount(Quantity.TIME, 0, 10.0 * SECOND),
          "0s",
          "The least time between one client's requests to one broker. 0 is exact; more is faster, and adds latency.");
  private static final Key<Boolean> FAST_FORWARD =
      Key.of(
          "fast-forward",
          Types.FLAG,
          true,
          "Skips a steady stretch once a sample has shown its rates and latencies. `false` simulates every moment in full, and so does a goal on a maximum or on CPU.");
  static final Key<Node> CLUSTER = Key.required("cluster", ClusterSection.SECTION, "The servers.");
  static final Key<Node> TOPICS = Key.required("topics", TopicSection.ALL, "Topics by name.");
  static final Key<Node> PRODUCERS =
      Key.map("producers", ProducerSection.ALL, "Producers by name.");
  static final Key<Node> GROUPS = Key.map("groups", GroupSection.ALL, "Consumer groups by name.");
  static final Key<Node> EVENTS =
      Key.map("events", EventSection.ALL, "Faults and changes by name.");
  static final Key<Node> SWEEP =
      Key.map("sweep", new SweepType(), "Values to try for each path, in every combination.")
          .unsweepable();
  static final Key<List<Goal>> GOALS =
      Key.map(
              "goals",
              new GoalsType(),
              "Limits on result columns: `run` checks them, `plan` searches for them.")
          .unsweepable();
  static final Key<List<Column>> CHARTS =
      Key.optional(
              "charts",
              new Types.ListOf<>(GoalsType.COLUMN),
              "The columns that the report charts first.")
          .unsweepable();

  static final Section SECTION =
      new Section(
          FormatVersion.KEY,
          DESCRIPTION,
          SEED,
          DURATION,
          WARMUP,
          StartType.KEY,
          REPLICATIONS,
          RESOLUTION,
          FAST_FORWARD,
          CLUSTER,
          TOPICS,
          PRODUCERS,
          GROUPS,
          EVENTS,
          SWEEP,
          GOALS,
          CHARTS);

  private ScenarioSection() {}

  /** Records everything that is wrong with one point. A check whose input is bad is skipped. */
  static void check(Field scenario) {
    Findings.attempt(() -> scenario.as(SECTION));
    Findings.attempt(() -> checkWarmup(scenario));
    ClusterSection.check(scenario.at(CLUSTER));
    scenario.at(TOPICS).entries().forEach(TopicSection::check);
    scenario.at(PRODUCERS).entries().forEach(ProducerSection::check);
    scenario.at(GROUPS).entries().forEach(GroupSection::check);
    scenario.at(EVENTS).entries().forEach(EventSection::check);
    Map<String, Integer> grownTopics = EventOrder.check(scenario);
    Findings.attempt(() -> checkPartitions(scenario, grownTopics));
    Findings.attempt(() -> checkClients(scenario));
    Findings.attempt(() -> checkWriters(scenario));
    Findings.attempt(() -> GoalsType.check(scenario));
    checkLimit(
        scenario.at(EVENTS), scenario.at(EVENTS).node().entries().size(), Limits.EVENTS, "events");
  }

  /**
   * Follows records down the pipelines, which matters only if there are some or a topic is
   * compacted.
   */
  private static void checkWriters(Field scenario) {
    List<Field> groups = scenario.at(GROUPS).entries();
    if (groups.stream().anyMatch(group -> group.has(OutputSection.KEY))
        || scenario.at(TOPICS).entries().stream().anyMatch(TopicSection::isCompacted)) {
      List<GroupSpec> specs = groups.stream().map(GroupSection::spec).toList();
      OutputSection.checkAcyclic(scenario, specs);
      TopicSection.checkKeyed(
          scenario,
          Pipelines.writers(
              scenario.at(PRODUCERS).entries().stream().map(ProducerSection::spec).toList(),
              specs));
    }
  }

  private static void checkWarmup(Field scenario) {
    if (scenario.has(WARMUP)
        && Amount.nanos(scenario, WARMUP) >= Amount.nanos(scenario, DURATION)) {
      scenario
          .at(WARMUP)
          .expected("less than the duration, " + Quantity.TIME.format(scenario.get(DURATION)));
    }
  }

  private static void checkPartitions(Field scenario, Map<String, Integer> grownTopics) {
    Field topics = scenario.at(TOPICS);
    if (scenario.has(TOPICS) && topics.isMap() && topics.node().entries().isEmpty()) {
      throw topics.invalid("expected at least one topic");
    }
    double partitions = 0;
    double replicas = 0;
    for (Field topic : topics.entries()) {
      double here =
          (double) topic.get(TopicSection.COUNT)
              * grownTopics.getOrDefault(topic.name(), topic.get(TopicSection.PARTITIONS));
      partitions += here;
      replicas += here * topic.get(TopicSection.REPLICATION);
    }
    checkLimit(topics, partitions, Limits.PARTITIONS, "partitions");
    if (partitions <= Limits.PARTITIONS) {
      checkLimit(topics, replicas, Limits.REPLICAS, "replicas");
    }
  }

  private static void checkClients(Field scenario) {
    double producers =
        scenario.at(PRODUCERS).entries().stream()
            .mapToDouble(producer -> producer.get(ProducerSection.COUNT))
            .sum();
    double consumers =
        scenario.at(GROUPS).entries().stream()
            .mapToDouble(group -> group.get(GroupSection.CONSUMERS))
            .sum();
    checkLimit(
        scenario.at(producers > consumers ? PRODUCERS : GROUPS),
        producers + consumers,
        Limits.CLIENTS,
        "producers and consumers");
  }

  static void checkLimit(Field blamed, double count, int limit, String things) {
    if (count > limit) {
      blamed.invalid(
          "%s %s are more than the limit of %d"
              .formatted(Quantity.NUMBER.format(count), things, limit));
    }
  }

  /** The scenario of a point that has passed {@link #check}. */
  static Scenario spec(Field scenario) {
    OptionalLong start = scenario.get(StartType.KEY);
    return start.isPresent()
        ? BusiestStretch.startingAt(fromTimeZero(scenario), start.getAsLong())
        : BusiestStretch.atBusiest(fromTimeZero(scenario));
  }

  private static Scenario fromTimeZero(Field scenario) {
    return new Scenario(
        scenario.get(SEED),
        Amount.nanos(scenario, DURATION),
        Amount.nanos(scenario, WARMUP),
        Amount.nanos(scenario, RESOLUTION),
        scenario.get(FAST_FORWARD)
            && scenario.get(GOALS).stream().noneMatch(goal -> goal.path().metric().needsFullRun()),
        ClusterSection.spec(scenario.at(CLUSTER)),
        scenario.at(TOPICS).entries().stream().map(TopicSection::spec).toList(),
        scenario.at(PRODUCERS).entries().stream().map(ProducerSection::spec).toList(),
        scenario.at(GROUPS).entries().stream().map(GroupSection::spec).toList(),
        scenario.at(EVENTS).entries().stream().map(EventSection::spec).toList());
  }
}
