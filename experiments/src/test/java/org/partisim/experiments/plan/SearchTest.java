package org.partisim.experiments.plan;

import static com.google.common.base.Preconditions.checkArgument;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.SECOND;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.Point;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.sweep.LocalExecutor;
import org.partisim.experiments.sweep.Progress;
import org.partisim.experiments.sweep.Run;
import org.partisim.model.capacity.Bill;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.EventTarget;
import org.partisim.model.spec.Scenario;

/** The searches, on made-up clusters whose right answers are plain. */
class SearchTest {
  private static final String SCENARIO =
      """
      cluster: {brokers: 3}
      topics:
        t: {partitions: 12, replication: 3, config: {retention.ms: 1h}}
      producers:
        p: {topic: t, rate: 1000/s, record-size: 1000B, config: {compression.type: lz4}}
      goals:
        produce_latency_p50_ms: <= 50
      """;
  private static final Study ONE = Study.parse("shop", SCENARIO, List.of());
  private static final Study GRID =
      ONE.with(List.of(), List.of("cluster.brokers=9,3,6,12,4", "topics.t.partitions=12,24"));

  @TempDir Path out;
  private Path table;
  private final List<Scenario> simulated = Collections.synchronizedList(new ArrayList<>());

  private static Study with(Study study, String... sets) {
    return study.with(List.of(sets), List.of());
  }

  private static double rate(Scenario scenario) {
    return scenario
        .producers()
        .get(0)
        .rate()
        .meanPerSecond(scenario.warmupNanos(), scenario.durationNanos());
  }

  private static Map<Metric, Double> latency(double millis) {
    return Map.of(Metric.PRODUCE_LATENCY_P50_MS, millis);
  }

  private static Planner cheapest(Study study) {
    return Planner.cheapest(study, null, List.of());
  }

  private Plan plan(Planner planner, Function<Scenario, Map<Metric, Double>> cluster)
      throws IOException {
    Function<Scenario, RunResult> simulator =
        scenario -> {
          simulated.add(scenario);
          Map<Metric, Double> metrics =
              new EnumMap<>(Map.of(Metric.MONTHLY_COST_USD, Bill.estimate(scenario).total()));
          metrics.putAll(cluster.apply(scenario));
          return RunResult.EMPTY.withMetrics(metrics).withSteady(metrics).withSettled(metrics);
        };
    table = out.resolve(planner.tableFile());
    return planner.run(
        new LocalExecutor(2, simulator), out, Progress.SILENT, told -> {}, logged -> {});
  }

  private static String words(Plan plan) {
    return String.join(" ", plan.answer().lines()).replaceAll("\\s+", " ");
  }

  private CSVRecord firstRow() throws IOException {
    try (CSVParser rows = Csv.read(table)) {
      return rows.iterator().next();
    }
  }

  private Study choice() {
    return Study.load(out.resolve("plan-choice.yaml").toString(), List.of(), List.of());
  }

  @Property(seed = "1", tries = 20)
  void picksWhatTryingEverythingPicksHoweverErraticTheResults(@ForAll long seed)
      throws IOException {
    out = Files.createTempDirectory("plan");
    Predicate<Scenario> passes =
        scenario ->
            new SplittableRandom(
                        seed + 1000L * scenario.cluster().brokers() + scenario.partitionCount())
                    .nextInt(5)
                == 0;
    Optional<Point> best =
        IntStream.range(0, GRID.pointCount())
            .mapToObj(GRID::point)
            .filter(point -> passes.test(point.scenario()))
            .min(Comparator.comparingDouble(point -> Bill.estimate(point.scenario()).total()));

    Plan plan =
        plan(
            Planner.cheapest(GRID, Loss.Kind.NONE, List.of()),
            scenario -> latency(passes.test(scenario) ? 40 : 60));

    assertThat(plan.hasChoice()).isEqualTo(best.isPresent());
    if (best.isPresent()) {
      assertThat(firstRow().toList().subList(0, 2)).isEqualTo(best.get().values());
      assertThat(choice().point(0).scenario()).isEqualTo(best.get().scenario());
    }
    MoreFiles.deleteRecursively(out, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  @ParameterizedTest
  @CsvSource({"OVERLOADED", "LIMIT_EXCEEDED", "DISK_FULL_HOURS", "UNWRITABLE_PARTITIONS"})
  void everyBreakdownDisqualifies(Metric flag) throws IOException {
    plan(
        cheapest(GRID),
        scenario ->
            scenario.cluster().brokers() == 3
                ? Map.of(Metric.PRODUCE_LATENCY_P50_MS, 1.0, flag, 1.0)
                : latency(1));
    assertThat(firstRow().get("cluster.brokers")).isEqualTo("4");
  }

  @Test
  void aPointThatPassedByLuckIsNotConfirmed() throws IOException {
    Plan plan =
        plan(
            cheapest(GRID),
            scenario ->
                latency(scenario.cluster().brokers() == 3 && scenario.seed() != 1 ? 100 : 40));
    assertThat(firstRow().get("cluster.brokers")).isEqualTo("4");
    assertThat(words(plan)).contains("latency is 80 ms");
  }

  @Test
  void aPointThatOnlyJustMeetsAGoalIsNotChosen() throws IOException {
    Plan plan =
        plan(cheapest(GRID), scenario -> latency(scenario.cluster().brokers() == 3 ? 49.5 : 40));
    assertThat(firstRow().get("cluster.brokers")).isEqualTo("4");
    assertThat(words(plan)).contains("too close to rely on");
  }

  @Test
  void aPointThatMeetsAGoalOnlyOnAverageIsNotChosen() throws IOException {
    Plan plan =
        plan(
            cheapest(GRID),
            scenario ->
                latency(
                    scenario.cluster().brokers() == 3 && scenario.seed() == new Run(0, 2).seed(1)
                        ? 55
                        : 10));
    assertThat(firstRow().get("cluster.brokers")).isEqualTo("4");
    assertThat(words(plan)).contains("single runs vary too much");
  }

  @Test
  void showsThreeDifferentClustersAndRunsLittle() throws IOException {
    Plan plan = plan(cheapest(ONE), scenario -> latency(1));
    assertThat(plan.choices)
        .map(trial -> trial.design().label())
        .containsExactly("3 m7g.large brokers", "4 m7g.large brokers", "5 m7g.large brokers");
    assertThat(simulated).hasSize(5);
  }

  private static final Study HEAVY =
      with(
          ONE,
          "producers.p.rate=20000/s",
          "events.fault={at: 20s, do: freeze, target: broker-1}",
          "goals={steady_produce_latency_p50_ms: <= 50}");

  private static boolean isFull(Scenario scenario) {
    return scenario.events().get(0).action() == EventSpec.Action.FREEZE;
  }

  private static Map<Metric, Double> withOutage(double latency) {
    return Map.of(Metric.PRODUCE_LATENCY_P50_MS, latency, Metric.UNAVAILABLE_MS, 900.0);
  }

  @Test
  void withRoomToSpareOnlyTheChoiceMeetsItsOutage() throws IOException {
    Plan plan = plan(cheapest(HEAVY), scenario -> withOutage(1));
    assertThat(simulated).filteredOn(SearchTest::isFull).hasSize(1);
    assertThat(isFull(choice().point(0).scenario())).isTrue();
    assertThat(plan.choices)
        .map(trial -> Double.isNaN(trial.simulated().summary().mean(Metric.UNAVAILABLE_MS)))
        .containsExactly(false, true, true);
    assertThat(words(plan)).contains("a full run and 3 short ones");
  }

  @Test
  void aDesignThatPassesOnlyItsShortRunIsNotChosen() throws IOException {
    plan(
        cheapest(HEAVY),
        scenario -> latency(isFull(scenario) && scenario.cluster().brokers() == 3 ? 99 : 1));
    assertThat(firstRow().get("cluster.brokers")).isEqualTo("4");
  }

  @ParameterizedTest
  @CsvSource({
    "steady_produce_latency_p50_ms, 40",
    "produce_latency_p50_ms, 1",
    "unavailable_ms, 1"
  })
  void aCloseGoalOrOneOnTheOutageTakesFullRuns(String column, double figure) throws IOException {
    Plan plan =
        plan(
            cheapest(with(HEAVY, "goals={" + column + ": <= 50}")),
            scenario ->
                Map.of(Metric.PRODUCE_LATENCY_P50_MS, figure, Metric.UNAVAILABLE_MS, figure));
    assertThat(plan.choices).hasSize(3).noneMatch(trial -> trial.simulated().isShort());
    assertThat(plan.choices.get(0).simulated().summary().replications()).isEqualTo(3);
  }

  @Test
  void pointsThatMustFailAreNotSimulated() throws IOException {
    // Three or four brokers would each have to write more than their disks can.
    Study study =
        with(GRID, "goals.monthly_cost_usd=<= 2000", "cluster.hardware.disk-write=0.2MB/s");
    Plan plan = plan(cheapest(study), scenario -> latency(60));
    assertThat(simulated).map(scenario -> scenario.cluster().brokers()).containsExactly(6, 6);
    assertThat(plan.hasChoice()).isFalse();
  }

  @Test
  void namesTheGoalInTheWay() throws IOException {
    Plan plan =
        plan(cheapest(GRID), scenario -> latency(60 + Math.abs(scenario.cluster().brokers() - 6)));
    assertThat(words(plan))
        .startsWith("FAIL: Nothing fits. The closest is 6 brokers")
        .contains("is 60 ms", "at most 50 ms");
    assertThat(out.resolve("plan-choice.yaml")).doesNotExist();
  }

  @Test
  void aGoalBelowTheProducersLingerNeedsNoRun() throws IOException {
    Plan plan =
        plan(
            cheapest(with(ONE, "producers.p.config={linger.ms: 200, batch.size: 1MB}")),
            scenario -> latency(1));
    assertThat(words(plan))
        .contains("Producer p holds its records back for its linger.ms of 200 ms");
    assertThat(simulated).isEmpty();
  }

  @Test
  void aFailedSimulationIsReportedBesideTheChoice() throws IOException {
    Plan plan =
        plan(
            cheapest(GRID),
            scenario -> {
              checkArgument(scenario.cluster().brokers() > 3, "broken");
              return latency(1);
            });
    assertThat(plan.hasChoice()).isTrue();
    assertThat(plan.errors()).containsExactly("broken");
  }

  @Test
  void theDefaultSpaceIsSearchedToTheOneLayoutThatFits() throws IOException {
    Plan plan =
        plan(
            cheapest(ONE),
            scenario ->
                latency(
                    scenario.cluster().brokers() == 24
                            && scenario.cluster().hardware().get(Machine.CORES) >= 16
                        ? 10
                        : 60));
    assertThat(plan.choices.get(0).design().label()).isEqualTo("24 m7g.4xlarge brokers");
    assertThat(simulated).hasSizeLessThan(130);
  }

  @Test
  void aGoalThatTheLargestMachinesMissByFarEndsTheSearch() throws IOException {
    Plan plan = plan(cheapest(ONE), scenario -> latency(99));
    assertThat(words(plan)).contains("Nothing fits", "The largest machines miss that by far");
    assertThat(simulated).hasSizeLessThan(40);
  }

  @Test
  void theDefaultSpaceKeepsZonesEvenAndLeavesWhatTheUserSet() {
    SearchSpace space =
        SearchSpace.around(with(ONE, "cluster.zones=3"), "cluster.hardware"::equals, Map.of());
    assertThat(space.paths()).containsExactly("cluster.brokers", "topics.t.partitions");
    assertThat(space.designs()).allMatch(design -> design.scenario().cluster().brokers() % 3 == 0);
  }

  @Test
  void theDefaultSpaceKeepsAMachineThatTheUserDescribed() {
    assertThat(
            SearchSpace.around(
                    with(ONE, "cluster.hardware={preset: m7g.large, cores: 3}"),
                    path -> false,
                    Map.of())
                .paths())
        .doesNotContain("cluster.hardware");
    assertThat(SearchSpace.around(ONE, path -> false, Map.of()).paths())
        .contains("cluster.hardware");
  }

  @Test
  void aGroupGetsTheConsumersAndPartitionsThatItsWorkNeeds() throws IOException {
    plan(
        cheapest(with(ONE, "groups.g={topics: [t], consumers: 2, processing: 20ms}")),
        scenario -> latency(1));
    // The work keeps 20 busy, and each is to be at most 90% busy.
    assertThat(List.of(firstRow().get("groups.g.consumers"), firstRow().get("topics.t.partitions")))
        .containsExactly("23", "23");
  }

  @Test
  void consumersAreAddedForAsLongAsThatShortensTheirQueue() throws IOException {
    Study study =
        with(
            ONE,
            "groups.g={topics: [t], consumers: 2, processing: 1ms}",
            "goals={end_to_end_latency_p99_ms: <= 100}");
    plan(
        cheapest(study),
        scenario ->
            Map.of(Metric.END_TO_END_LATENCY_P99_MS, 500.0 / scenario.group("g").consumers()));
    assertThat(List.of(firstRow().get("groups.g.consumers"), firstRow().get("cluster.brokers")))
        .containsExactly("6", "3");
  }

  @Test
  void consumersAreNotAddedForAFailureThatOnlyAnotherSeedShows() throws IOException {
    Study study =
        with(
            ONE,
            "groups.g={topics: [t], consumers: 2, processing: 1ms}",
            "goals={end_to_end_latency_p99_ms: <= 100}");
    Plan plan =
        plan(
            cheapest(study),
            scenario ->
                Map.of(
                    Metric.END_TO_END_LATENCY_P99_MS,
                    scenario.cluster().brokers() == 3 && scenario.seed() != 1 ? 500.0 : 10.0));
    assertThat(plan.choices.get(0).design().label()).isEqualTo("4 m7g.large brokers");
  }

  @Test
  void aSavingIsToldOnlyIfARunPassesWithIt() throws IOException {
    Study study =
        with(
            ONE,
            "cluster.zones=3",
            "producers.p.config={}",
            "producers.p.rate=20MB/s",
            "groups.g={topics: [t]}");
    Plan plan =
        plan(
            cheapest(study),
            scenario -> latency(scenario.cluster().fetchesFromFollowers() ? 99 : 1));
    assertThat(words(plan))
        .contains("Compression would cut the bill by")
        .doesNotContain("Fetching from followers");
    assertThat(words(plan(cheapest(study), scenario -> latency(1))))
        .contains("Fetching from followers would cut the bill by 1");
  }

  @Test
  void tieredStorageIsOfferedWhereDisksAreMuchOfTheBill() throws IOException {
    Study kept = with(ONE, "topics.t.config.retention.ms=60d");
    assertThat(words(plan(cheapest(kept), scenario -> latency(1))))
        .contains("Tiered storage would cut the bill by", "on topic t");
    assertThat(words(plan(cheapest(with(kept, "cluster.kafka=3.7")), scenario -> latency(1))))
        .doesNotContain("Tiered storage");
  }

  @ParameterizedTest
  @CsvSource({"1000/s, 130", "1000/s, 7300", "'{ramp: {0s: 0/s, 60s: 2000/s}, scale: 2}', 7300"})
  void findsTheHighestRate(String given, double capacity) throws IOException {
    plan(
        Planner.highestRate(with(ONE, "producers.p.rate=" + given), null),
        scenario ->
            Map.of(
                Metric.PRODUCE_LATENCY_P50_MS,
                1.0,
                Metric.OVERLOADED,
                rate(scenario) > capacity ? 1.0 : 0.0));
    Scenario found =
        Study.load(out.resolve("plan-rate-choice.yaml").toString(), List.of(), List.of())
            .point(0)
            .scenario();
    assertThat(rate(found)).isBetween(capacity / 1.03, capacity);
    assertThat(rate(found) / rate(with(ONE, "producers.p.rate=" + given).point(0).scenario()))
        .isCloseTo(Csv.parse(firstRow().get("rate_factor")), withinPercentage(0.01));
  }

  @Test
  void theHighestRateMayLieAboveRatesThatMissAGoal() throws IOException {
    plan(
        Planner.highestRate(with(ONE, "goals.produced_records_per_s=\">= 5000\""), null),
        scenario ->
            Map.of(
                Metric.PRODUCE_LATENCY_P50_MS,
                    rate(scenario) > 2900 && rate(scenario) < 6000 ? 10.0 : 99.0,
                Metric.PRODUCED_RECORDS_PER_S, rate(scenario),
                Metric.OVERLOADED, rate(scenario) > 20_000 ? 1.0 : 0.0));
    assertThat(Csv.parse(firstRow().get("rate_factor"))).isBetween(6 / 1.03, 6.0);
  }

  @Test
  void findsTheRangeOfPartitionCounts() throws IOException {
    Plan plan =
        plan(
            Planner.partitionCounts(ONE, null, null),
            scenario ->
                latency(
                    scenario.partitionCount() >= 6 && scenario.partitionCount() <= 330 ? 10 : 99));
    assertThat(words(plan))
        .startsWith("PASS: Topic t passes with these numbers of partitions: 6 to 320.")
        .contains("5 partitions", "352 partitions");
  }

  @Test
  void countsThatLeaveOneConsumerTooMuchAreLeftOut() throws IOException {
    // The work keeps 3.4 of the 4 consumers busy, so none may have more than 0.285 of the
    // partitions.
    Study study = with(ONE, "groups.g={topics: [t], consumers: 4, processing: 3.4ms}");
    Plan plan =
        plan(
            Planner.partitionCounts(study, null, null),
            scenario -> latency(scenario.partitionCount() <= 40 ? 10 : 99));
    assertThat(words(plan))
        .startsWith(
            "PASS: Topic t passes with these numbers of partitions: 4, 8, 11, 12, 15, 16, 18 to 20, 22 to 40.");
  }

  @Test
  void aScenarioWithoutAFaultLosesABrokerBeforeMeasuring() throws IOException {
    Study shaped =
        with(
            ONE,
            "producers.p.rate={steps: {0s: 10/s, 30s: 9000/s, 40s: 10/s}}",
            "groups.g={topics: [t]}",
            "events.more={at: 20s, do: add-consumer, group: g}");
    plan(cheapest(shaped), scenario -> latency(1));
    Scenario scenario = choice().point(0).scenario();
    assertThat(scenario.events()).map(EventSpec::atNanos).containsExactly(80 * SECOND, 10 * SECOND);
    assertThat(List.of(scenario.warmupNanos(), scenario.durationNanos()))
        .containsExactly(70 * SECOND, 120 * SECOND);
    assertThat(scenario.producers().get(0).rate().perSecondAt(95 * SECOND)).isEqualTo(9000);
  }

  @Test
  void aGoalOnTheSteadyStateKeepsItsTime() throws IOException {
    plan(cheapest(with(ONE, "goals.steady_produce_latency_p50_ms=<= 20")), scenario -> latency(1));
    assertThat(choice().point(0).scenario().events().get(0).atNanos()).isEqualTo(35 * SECOND);
    assertThat(choice().goals())
        .map(Goal::toString)
        .containsExactlyInAnyOrder(
            "steady_produce_latency_p50_ms <= 50",
            "settled_produce_latency_p50_ms <= 50",
            "steady_produce_latency_p50_ms <= 20");
  }

  @Test
  void aZoneIsLostOnRequest() throws IOException {
    plan(
        Planner.cheapest(with(ONE, "cluster.zones=3"), Loss.Kind.ZONE, List.of()),
        scenario -> latency(1));
    assertThat(choice().point(0).scenario().events())
        .map(event -> event.target().kind())
        .containsExactly(EventTarget.Kind.ZONE);
    assertThatThrownBy(() -> Planner.cheapest(ONE, Loss.Kind.ZONE, List.of()))
        .hasMessageContaining("cluster.zones");
  }

  @Test
  void theScenariosOwnLossOfAnyBrokerHitsTheOneThatHurtsMost() throws IOException {
    Study study =
        with(
            ONE,
            "topics.t={replicas: [[1, 2], [2, 3], [3, 4]], weights: [5, 5, 1]}",
            "cluster={brokers: 4, hardware: {network: 9MB/s}}",
            "groups.g={topics: [t]}",
            "events.fault={at: 20s, do: freeze, target: broker}");
    plan(Planner.cheapest(study, null, List.of("cluster.brokers=4")), scenario -> latency(1));
    assertThat(choice().point(0).scenario().events())
        .map(event -> event.target().toString())
        .containsExactly("broker-1");
  }
}
