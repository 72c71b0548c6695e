package org.partisim.experiments.plan;

import static com.google.common.base.Preconditions.checkArgument;
import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.core.Time.SECOND;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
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
import org.partisim.experiments.scenario.Point;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.sweep.LocalExecutor;
import org.partisim.experiments.sweep.Progress;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.Scenario;

/** The searches, on made-up clusters whose right answers are plain. */
class SearchTest {
  private static final String SCENARIO =
      """
      cluster: {brokers: 3}
      topics:
        t: {partitions: 12, replication: 3}
      producers:
        p: {topic: t, rate: 1000/s, record-size: 1000B}
      goals:
        produce_latency_p50_ms: <= 50
      """;
  private static final Study ONE = Study.parse("shop", SCENARIO, List.of());
  private static final Study GRID =
      ONE.with(List.of(), List.of("cluster.brokers=9,3,6,12,4", "topics.t.partitions=12,24"));

  @TempDir Path out;
  private Path table;
  private final AtomicInteger runs = new AtomicInteger();

  private static double cost(Scenario scenario) {
    return 100.0 * scenario.cluster().brokers();
  }

  private static double rate(Scenario scenario) {
    return scenario.producers().get(0).rate().meanPerSecond(0, scenario.durationNanos());
  }

  private static Map<Metric, Double> latency(double millis) {
    return Map.of(Metric.PRODUCE_LATENCY_P50_MS, millis);
  }

  private static Planner cheapest(Study study) {
    return new Planner(
        study,
        "plan",
        "",
        new CheapestSearch(study, false, SearchTest::cost, scenario -> Optional.empty()));
  }

  private Planner.Answer answer(Planner planner, Function<Scenario, Map<Metric, Double>> cluster)
      throws IOException {
    Function<Scenario, RunResult> simulator =
        scenario -> {
          runs.incrementAndGet();
          Map<Metric, Double> metrics =
              new EnumMap<>(
                  Map.of(
                      Metric.OVERLOADED,
                      0.0,
                      Metric.LIMIT_EXCEEDED,
                      0.0,
                      Metric.MONTHLY_COST_USD,
                      cost(scenario)));
          metrics.putAll(cluster.apply(scenario));
          return RunResult.EMPTY.withMetrics(metrics);
        };
    Planner.Answer answer =
        planner.run(new LocalExecutor(2, simulator), out, Progress.SILENT, told -> {});
    table = answer.table();
    return answer;
  }

  private CSVRecord firstRow() throws IOException {
    try (CSVParser rows = Csv.read(table)) {
      return rows.iterator().next();
    }
  }

  @Property(seed = "1", tries = 25)
  void picksWhatTryingEverythingPicksHoweverErraticTheResults(@ForAll long seed)
      throws IOException {
    out = Files.createTempDirectory("plan");
    ToDoubleFunction<Scenario> erratic =
        scenario ->
            new SplittableRandom(
                    seed + 1000L * scenario.cluster().brokers() + scenario.partitionCount())
                .nextDouble(250);
    Optional<Point> best =
        IntStream.range(0, GRID.pointCount())
            .mapToObj(GRID::point)
            .filter(point -> erratic.applyAsDouble(point.scenario()) <= 50)
            .min(Comparator.comparingDouble(point -> cost(point.scenario())));

    Planner.Answer answer =
        answer(cheapest(GRID), scenario -> latency(erratic.applyAsDouble(scenario)));

    assertThat(answer.found()).isEqualTo(best.isPresent());
    if (best.isPresent()) {
      assertThat(firstRow().toList().subList(0, 2)).isEqualTo(best.get().values());
      assertThat(
              Study.load(out.resolve("plan-choice.yaml").toString(), List.of(), List.of())
                  .point(0)
                  .scenario())
          .isEqualTo(best.get().scenario());
    }
    MoreFiles.deleteRecursively(out, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  @ParameterizedTest
  @CsvSource({"OVERLOADED, 4", "LIMIT_EXCEEDED, 4", "DISK_FULL_HOURS, 3"})
  void overloadAndLimitsDisqualifyButAFillingDiskDoesNot(Metric flag, String brokers)
      throws IOException {
    answer(
        cheapest(GRID),
        scenario ->
            scenario.cluster().brokers() == 3
                ? Map.of(Metric.PRODUCE_LATENCY_P50_MS, 1.0, flag, 1.0)
                : latency(1));
    assertThat(firstRow().get("cluster.brokers")).isEqualTo(brokers);
  }

  @Test
  void aPointThatPassedByLuckIsNotConfirmed() throws IOException {
    Planner.Answer answer =
        answer(
            cheapest(GRID),
            scenario ->
                latency(scenario.cluster().brokers() == 3 && scenario.seed() != 1 ? 100 : 40));
    assertThat(firstRow().get("cluster.brokers")).isEqualTo("4");
    assertThat(answer.lines())
        .anyMatch(line -> line.contains("misses produce_latency_p50_ms <= 50 with 80"));
  }

  @Test
  void pointsThatMustFailAreNotSimulated() throws IOException {
    Study study = GRID.with(List.of("goals.monthly_cost_usd=<= 600"), List.of());
    Search search =
        new CheapestSearch(
            study,
            false,
            SearchTest::cost,
            scenario ->
                Optional.of("too little disk").filter(why -> scenario.cluster().brokers() < 6));
    Planner.Answer answer = answer(new Planner(study, "plan", "", search), scenario -> latency(60));
    assertThat(runs).hasValue(2);
    assertThat(answer.found()).isFalse();
  }

  @Test
  void namesTheGoalInTheWay() throws IOException {
    Planner.Answer answer =
        answer(
            cheapest(GRID), scenario -> latency(60 + Math.abs(scenario.cluster().brokers() - 6)));
    assertThat(answer.lines().get(0))
        .contains(
            "produce_latency_p50_ms <= 50 is in the way", "closest is 60", "cluster.brokers=6");
    assertThat(out.resolve("plan-choice.yaml")).doesNotExist();
  }

  @Test
  void aFailedSimulationIsReportedBesideTheChoice() throws IOException {
    Planner.Answer answer =
        answer(
            cheapest(GRID),
            scenario -> {
              checkArgument(scenario.cluster().brokers() > 3, "broken");
              return latency(1);
            });
    assertThat(answer.found()).isTrue();
    assertThat(answer.errors()).containsExactly("broken");
  }

  @ParameterizedTest
  @CsvSource({"1000/s, 130", "1000/s, 7300", "'{ramp: {0s: 0/s, 60s: 2000/s}}', 7300"})
  void findsTheHighestRate(String given, double capacity) throws IOException {
    Study study = ONE.with(List.of("producers.p.rate=" + given), List.of());
    answer(
        Planner.highestRate(study),
        scenario ->
            Map.of(
                Metric.PRODUCE_LATENCY_P50_MS,
                1.0,
                Metric.OVERLOADED,
                rate(scenario) > capacity ? 1.0 : 0.0));
    assertThat(1000 * Csv.parse(firstRow().get("rate_factor")))
        .isBetween(capacity / 1.03, capacity);
  }

  @Test
  void theHighestRateMayLieAboveRatesThatMissAGoal() throws IOException {
    Study study = ONE.with(List.of("goals.produced_records_per_s=\">= 5000\""), List.of());
    answer(
        Planner.highestRate(study),
        scenario ->
            Map.of(
                Metric.PRODUCE_LATENCY_P50_MS,
                    rate(scenario) > 3000 && rate(scenario) < 6000 ? 10.0 : 99.0,
                Metric.PRODUCED_RECORDS_PER_S, rate(scenario),
                Metric.OVERLOADED, rate(scenario) > 20_000 ? 1.0 : 0.0));
    assertThat(Csv.parse(firstRow().get("rate_factor"))).isBetween(6 / 1.03, 6.0);
  }

  @Test
  void findsTheRangeOfPartitionCounts() throws IOException {
    Planner.Answer answer =
        answer(
            Planner.partitionRange(ONE, null),
            scenario ->
                latency(
                    scenario.partitionCount() >= 6 && scenario.partitionCount() <= 330 ? 10 : 99));
    assertThat(answer.lines())
        .startsWith(
            "Partitions of t that meet the goals: 6 to 320",
            "With 5: misses produce_latency_p50_ms <= 50 with 99",
            "With 352: misses produce_latency_p50_ms <= 50 with 99");
  }

  @Test
  void theDefaultSpaceKeepsZonesEvenAndLeavesWhatTheUserSet() {
    Study study =
        DefaultSpace.addTo(
            ONE.with(List.of("cluster.zones=3"), List.of()),
            List.of("cluster.hardware=m7g.2xlarge"),
            line -> {});
    assertThat(study.sweptPaths()).containsExactly("cluster.brokers", "topics.t.partitions");
    assertThat(
            IntStream.range(0, study.pointCount())
                .map(i -> study.point(i).scenario().cluster().brokers()))
        .allMatch(brokers -> brokers % 3 == 0);
  }

  @Test
  void theDefaultSpaceKeepsAMachineThatTheUserDescribed() {
    Study own = ONE.with(List.of("cluster.hardware={preset: m7g.large, cores: 3}"), List.of());
    assertThat(DefaultSpace.addTo(own, List.of(), line -> {}).sweptPaths())
        .doesNotContain("cluster.hardware");
    assertThat(DefaultSpace.addTo(ONE, List.of(), line -> {}).sweptPaths())
        .contains("cluster.hardware");
  }

  @Test
  void theDefaultSpaceIsNotSearchedToItsEndWhenSizeIsNoCure() throws IOException {
    Study space = DefaultSpace.addTo(ONE, List.of(), line -> {});
    Search search = new CheapestSearch(space, true, SearchTest::cost, scenario -> Optional.empty());
    Planner.Answer answer = answer(new Planner(space, "plan", "", search), scenario -> latency(99));
    assertThat(runs.get()).isLessThan(space.pointCount() / 4);
    assertThat(answer.lines().get(1)).startsWith("Dearer clusters were not tried");
  }

  @Test
  void theDefaultSpaceHasNoClusterThatPassesByLosingASpareBroker() throws IOException {
    Study narrow = ONE.with(List.of("topics.t.partitions=1"), List.of());
    Planner.Answer answer =
        answer(
            Planner.cheapest(narrow, List.of(), line -> {}),
            scenario -> latency(scenario.cluster().brokers() > 4 ? 1 : 99));
    assertThat(answer.found()).isFalse();
  }

  @Test
  void warnsOfPartitionsThatTheFaultLeavesOffline() throws IOException {
    Planner.Answer answer =
        answer(
            cheapest(GRID),
            scenario -> Map.of(Metric.PRODUCE_LATENCY_P50_MS, 1.0, Metric.OFFLINE_PARTITIONS, 4.0));
    assertThat(answer.lines()).anyMatch(line -> line.contains("without a leader: 4"));
  }

  @Test
  void aScenarioWithoutAFaultLosesABrokerBeforeMeasuring() {
    List<String> said = new ArrayList<>();
    Study faulty = Planner.withFault(ONE, said::add);
    Scenario scenario = faulty.point(0).scenario();
    assertThat(scenario.events())
        .singleElement()
        .satisfies(event -> assertThat(event.atNanos()).isLessThan(scenario.warmupNanos()));
    assertThat(scenario.durationNanos() - scenario.warmupNanos()).isEqualTo(50 * SECOND);
    assertThat(Planner.withFault(faulty, said::add)).isSameAs(faulty);
    assertThat(said).singleElement().asString().contains("loss of one broker");
  }

  @Test
  void aPeakOfTrafficIsNeverMovedIntoTheWarmUp() {
    Study shaped =
        ONE.with(
            List.of("producers.p.rate={steps: {0s: 10/s, 30s: 9000/s, 40s: 10/s}}"), List.of());
    assertThat(Planner.withFault(shaped, line -> {}).point(0).scenario().warmupNanos())
        .isEqualTo(10 * SECOND);
  }
}
