package org.partisim.experiments.report;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.experiments.results.StoredResults;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.EventText;
import org.partisim.model.result.EventResult;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Scenario;

class RunAnswerTest {
  @TempDir Path folder;

  private Report report(String yaml, Function<Scenario, RunResult> simulator) throws IOException {
    Study study = Fixture.write(Study.parse("fixture", yaml, List.of()), folder, simulator);
    return new Report(new StoredResults(study, folder));
  }

  /** The answer with its line breaks and padding undone. */
  private String answer(String yaml, Function<Scenario, RunResult> simulator) throws IOException {
    return String.join(" ", report(yaml, simulator).answer().lines()).replaceAll("\\s+", " ");
  }

  private String answer(String yaml) throws IOException {
    return answer(yaml, Fixture::run);
  }

  private static Function<Scenario, RunResult> with(
      Metric metric, ToDoubleFunction<Scenario> value) {
    return scenario -> {
      RunResult run = Fixture.run(scenario);
      Map<Metric, Double> metrics = new EnumMap<>(run.metrics());
      metrics.put(metric, value.applyAsDouble(scenario));
      return run.withMetrics(metrics);
    };
  }

  @Test
  void whateverFailsLeadsWithWhereItDoes() throws IOException {
    assertThat(answer(Fixture.TRADEOFF))
        .startsWith("FAIL: 6 of 24 points are overloaded (1,000 partitions or more, random keys).")
        .contains("producer p is overloaded");
  }

  @Test
  void aDiskThatFillsFailsAPointThatMeetsItsGoals() throws IOException {
    Function<Scenario, RunResult> filling =
        with(Metric.DISK_FULL_HOURS, scenario -> 5.5)
            .andThen(
                run -> run.withNotices(List.of(new Notice.DiskFills(1e12, 13e12, 5.5, false))));
    assertThat(answer(Fixture.PLAIN + "goals: {lost_records: <= 0}", filling))
        .startsWith(
            "FAIL: A broker's disk is full after 5.5 h: it holds 1 TB, and retention needs 13 TB.")
        .doesNotContain("PASS");
    assertThat(report(Fixture.PLAIN + "goals: {lost_records: <= 0}", filling).succeeds()).isFalse();
    assertThat(report(Fixture.PLAIN, filling).succeeds()).as("without goals").isTrue();
  }

  @Test
  void saysWhereThroughputFallsAndForWhichSeries() throws IOException {
    assertThat(answer(Fixture.TRADEOFF))
        .contains(
            "- Before the first event, throughput with no keys rises from 20 MB/s at 1 partition to 50 MB/s at 10 partitions and then levels off."
                + " With random keys it peaks at 50 MB/s at 10 partitions and falls sharply after 100 partitions, to 2 MB/s at 1,000 partitions.");
  }

  @Test
  void comparesElectionsByMetadataMode() throws IOException {
    assertThat(answer(Fixture.TRADEOFF + "charts: [election_ms]"))
        .contains(
            "- Election time with ZooKeeper rises from 101 ms at 1 partition to 5.1 s at 10,000 partitions. With KRaft it stays at 70 ms")
        .doesNotContain("hroughput");
  }

  @Test
  void overloadedLatencyNeverReadsAsSteady() throws IOException {
    assertThat(answer(Fixture.TRADEOFF + "charts: [produce_latency_p99_ms]"))
        .contains(
            "- Where the cluster keeps up, before the first event, p99 produce latency stays at 20 ms")
        .contains("10,000 kraft random *30,000 overloaded")
        .doesNotContain(" 30 s");
  }

  @Test
  void splitsAnOutageIntoItsPhases() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN
                    + "replications: 3\nevents: {fault: {at: 20s, do: kill, target: broker}}"))
        .contains("- Before the first event, the cluster takes 50 MB/s (50,000 records/s)")
        .contains("After broker-2 is killed at 20 s, some writes wait 8.6 s.")
        .contains("Detection", "Election", "take over", "recover")
        .contains("broker-2 is killed at 20 s 8 s 70 ms 400 ms 130 ms 8.6 s");
  }

  @Test
  void anEventThatHitsAnotherBrokerInEachRunNamesNone() throws IOException {
    String yaml =
        Fixture.PLAIN + "replications: 2\nevents: {fault: {at: 20s, do: kill, target: broker}}";
    Function<Scenario, RunResult> varying =
        scenario -> {
          RunResult run = Fixture.run(scenario);
          EventResult event = run.events().get(0);
          return run.withEvents(
              List.of(
                  new EventResult(
                      event.name(),
                      20,
                      event.action(),
                      "broker-" + scenario.seed(),
                      event.metrics(),
                      Map.of())));
        };
    assertThat(answer(yaml, varying)).contains("After a broker is killed at 20 s");
  }

  @Test
  void explainsThePeakAndTheCollapseOfACeiling() throws IOException {
    assertThat(answer(Fixture.TRADEOFF.replace("50MB/s", "max")))
        .contains(
            "throughput is a ceiling",
            "With 10 partitions, ZooKeeper and no keys: nothing is saturated",
            "With 1,000 partitions, ZooKeeper and random keys: the limit is the CPU of broker-1");
  }

  @Test
  void adviceIsDroppedWhereTheSweepShowsThatItDoesNotHelp() throws IOException {
    String keyed = Fixture.PLAIN.replace("12", "2000").replace("1000B", "1000B, keys: random");
    assertThat(answer(keyed)).contains("more brokers", "fewer partitions");
    assertThat(
            answer(keyed + "sweep: {cluster.brokers: [3, 6, 9], topics.t.partitions: [100, 2000]}"))
        .contains("fewer partitions")
        .doesNotContain("more brokers");
  }

  @Test
  void tellsARepeatedNoticeOnce() throws IOException {
    assertThat(answer(Fixture.TRADEOFF))
        .containsOnlyOnce("is hot")
        .contains(
            "Note: At 6 of 24 points (1,000 partitions or more, random keys), for example: partition 7 of topic t is hot");
  }

  @Test
  void followsTheDimensionThatMakesTheDifference() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN
                    + "sweep: {topics.t.partitions: [2, 3, 4, 5], cluster.brokers: [3, 6]}"))
        .contains(
            "Monthly cost rises from $900 at 3 brokers to $1,800 at 6 brokers. Changing the partitions makes little difference.");
  }

  @Test
  void aSweptKeyOrLabelReadsAsWords() throws IOException {
    String fault = "events: {fault: {at: 20s, do: kill, target: broker}}\n";
    assertThat(answer(Fixture.PLAIN + fault + "sweep: {events.fault.do: [kill, shutdown]}"))
        .contains("is 49.5 MB/s with a kill event and a shutdown event alike");
    assertThat(
            answer(
                Fixture.PLAIN
                    + "sweep: {cluster.brokers: [{label: as it is, value: 3}, {label: after, value: 6}]}"))
        .contains("$1,800 with \"after\"");
  }

  @Test
  void aGoalSaysWhichPhaseItWasJudgedOn() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN
                    + "events: {fault: {at: 20s, do: kill, target: broker}}\n"
                    + "goals: {produced_mb_per_s: '>= 45', settled_produced_mb_per_s: '>= 45'}"))
        .startsWith(
            "FAIL: The throughput is 39.6 MB/s (over the whole run, events included), and the goal is at least 45 MB/s.")
        .contains("Goal met: the throughput is 49.5 MB/s (once the last event has settled)");
  }

  @Test
  void claimsNoTrendThatTheIntervalsDoNotSupport() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN + "replications: 3\nsweep: {topics.t.partitions: [1, 2, 3]}",
                scenario -> Fixture.run(scenario.withSeed(scenario.seed() * 60 - 118))))
        .startsWith(
            "- Throughput is 20-50 MB/s from 1 partition to 3 partitions (the runs vary by as much).");
  }

  @Test
  void aRangeHasOneUnitAndIsExplained() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN
                    + """
          charts: [election_ms]
          sweep: {topics.t.partitions: [1, 2, 3], cluster.brokers: [3, 6], cluster.zones: [1, 3]}
          """,
                with(
                    Metric.ELECTION_MS,
                    scenario ->
                        100.0
                            * (double) scenario.partitionCount()
                            * scenario.cluster().brokers()
                            * scenario.cluster().zones())))
        .contains("0.9-1.8 s", "Note: A range of figures covers the swept values")
        .doesNotContain("ms-");
  }

  @Test
  void aFallEndsWhereItReachesItsFloor() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN + "charts: [lost_records]\nsweep: {topics.t.replication: [1, 2, 3]}",
                with(
                    Metric.LOST_RECORDS,
                    scenario -> scenario.topics().get(0).replication() == 1 ? 70 : 0)))
        .contains("falls from 70 at replication 1 to 0 at replication 2 and then levels off.");
  }

  @Test
  void aValueThatOverloadsTheClusterIsNotSaidToMakeLittleDifference() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN
                    + """
          charts: [produce_latency_p99_ms]
          sweep: {producers.p.keys: [none, random], cluster.brokers: [3, 6], topics.t.partitions: [1000]}
          """))
        .contains("Where the cluster keeps up, p99 produce latency falls")
        .doesNotContain("little difference");
  }

  @Test
  void headroomIsToldAsTheLoadThatCouldBeAdded() throws IOException {
    assertThat(answer(Fixture.PLAIN, with(Metric.HEADROOM, scenario -> 0.2)))
        .contains("Headroom is 20%: the load could be about 25% higher.");
    assertThat(answer(Fixture.PLAIN, with(Metric.HEADROOM, scenario -> 0.9999)))
        .contains("Headroom is over 99%: the load could be more than 100 times as high.");
  }

  @Test
  void theOutageOfAShutdownDoesNotBorrowTheSmallErrorOfATimer() throws IOException {
    String outage =
        Fixture.PLAIN + "charts: [unavailable_ms]\nevents: {e: {at: 20s, do: %s, target: broker}}";
    assertThat(answer(outage.replace("%s", "kill")))
        .contains("on the longest write after a fault (at worst ");
    assertThat(answer(outage.replace("%s", "shutdown")))
        .contains("on the longest write in a shutdown or move (at worst ");
  }

  @Test
  void aTableGivesLongTimesInAUnitThatSuitsThem() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN + "charts: [reassignment_ms]\nsweep: {cluster.brokers: [3, 6]}",
                with(
                    Metric.REASSIGNMENT_MS,
                    scenario -> 7_200_000.0 * scenario.cluster().brokers())))
        .contains("Move brokers h 3 6 6 12");
  }

  @Test
  void brokersThatJoinTogetherAreCounted() {
    assertThat(EventText.of(EventSpec.Action.ADD_BROKER, List.of("broker-4 broker-5"), 20))
        .isEqualTo("2 brokers join at 20 s");
  }

  @Test
  void onlyARunThatWentOnForLongSaysSo() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN,
                scenario -> Fixture.run(scenario).withNotices(List.of(new Notice.Extended(0.5)))))
        .doesNotContain("went on");
    assertThat(
            answer(
                Fixture.PLAIN,
                scenario -> Fixture.run(scenario).withNotices(List.of(new Notice.Extended(90)))))
        .contains("the run went on for another 90 s.");
  }

  @Test
  void consumersThatAreOverloadedAlikeAreToldOnce() throws IOException {
    List<Notice> notices =
        List.of(
            new Notice.Overloaded(ResourceId.ofServer(ResourceKind.POLL_THREAD, "g-1"), 1.25),
            new Notice.Overloaded(ResourceId.ofServer(ResourceKind.POLL_THREAD, "g-2"), 1.25));
    assertThat(
            answer(
                Fixture.PLAIN,
                with(Metric.OVERLOADED, scenario -> 1).andThen(run -> run.withNotices(notices))))
        .containsOnlyOnce("its busiest consumer is given 125%");
  }

  @Test
  void showsOnlyWhatApplies() throws IOException {
    assertThat(answer(Fixture.PLAIN))
        .doesNotContainIgnoringCase("steady")
        .doesNotContain("Detection", "lost", "ebalance", "goes beyond", "verloaded");
  }

  @Test
  void namesTheWorstMissAndTheCheapestPointThatPasses() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN
                    + "sweep: {cluster.brokers: [12, 3, 4, 6]}\ngoals: {produce_latency_p99_ms: <= 11}"))
        .startsWith(
            "FAIL: 2 of 4 points miss the goal of p99 produce latency of at most 11 ms (up to 4 brokers)."
                + " The worst is with 3 brokers: the p99 produce latency of topic t is 19.8 ms (after warm-up)")
        .contains("(6 brokers or more). The cheapest is with 6 brokers, at $1,800 a month.")
        .contains("the real clusters that the model was checked on: 12 brokers.");
  }

  @Test
  void saysHowCloseAGoalThatNoPointMeetsCame() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN
                    + "sweep: {cluster.brokers: [3, 6]}\ngoals: {produce_latency_p99_ms: <= 1}"))
        .startsWith("FAIL: Every point misses the goal")
        .containsOnlyOnce("FAIL")
        .contains("The closest is with 6 brokers: the p99 produce latency of topic t is 9.9 ms");
  }

  @Test
  void aGoalWithoutAFigureSaysWhy() throws IOException {
    assertThat(answer(Fixture.PLAIN + "goals: {rebalance_ms: <= 1, disk_full_hours: '>= 168'}"))
        .startsWith(
            "FAIL: There is no figure for the rebalance time, because the scenario has no event.")
        .contains("Goal met: no disk ever fills");
  }

  @Test
  void ranksValuesThatAreNotNumbers() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN.replace("partitions: 12", "partitions: 2000")
                    + "sweep: {producers.p.keys: [none, random]}"))
        .contains("- Throughput ranges from 1.98 MB/s with random keys to 49.5 MB/s with no keys.");
  }

  @Test
  void reportsFailedSimulationsFirst() throws IOException {
    Function<Scenario, RunResult> flawed =
        scenario -> {
          checkState(scenario.cluster().brokers() != 5, "out of \u001b[31mmemory");
          return Fixture.run(scenario);
        };
    String yaml = Fixture.PLAIN + "sweep: {cluster.brokers: [3, 4, 5]}";
    assertThat(answer(yaml, flawed))
        .startsWith(
            "FAIL: 1 of 3 points could not be simulated (5 brokers). The simulation failed: out of [31mmemory.")
        .contains("5 not simulated");
    assertThat(report(yaml, flawed).succeeds()).isFalse();
  }

  @Test
  void everyOutputCopesWhenAllRunsFail() throws IOException {
    Report report =
        report(
            Fixture.TRADEOFF,
            scenario -> {
              throw new IllegalStateException("broken");
            });
    report.writePage(folder.resolve("report.html"));
    report.writeChart(folder.resolve("chart.png"));
    assertThat(report.answer().markdown().get(0))
        .contains("Every point could not be simulated", "broken");
    assertThat(folder.resolve("report.html")).content(UTF_8).contains("could not be simulated");
  }

  @Test
  void namesStayTextInMarkdown() throws IOException {
    String yaml =
        """
        cluster: {brokers: 3}
        topics: {"a|*b*": {partitions: 3}, "<img src=x> [c](d) @all": {partitions: 3}}
        producers: {p: {topic: "a|*b*", rate: 5MB/s}}
        """;
    assertThat(String.join("\n", report(yaml, Fixture::run).answer().markdown()))
        .contains("| a\\|\\*b\\* |", "\\<img src=x\\> \\[c\\](d)")
        .doesNotContain("@all");
  }
}
