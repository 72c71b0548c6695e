package org.partisim.experiments.report;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.experiments.scenario.Study;

class AnswerTest {
  @TempDir Path folder;

  private String print(Study study) throws IOException {
    StringWriter text = new StringWriter();
    Answer.print(study, folder, new PrintWriter(text));
    return text.toString();
  }

  /** The answer with its line breaks and padding undone. */
  private String answer(String yaml) throws IOException {
    return print(Fixture.write(yaml, folder)).replaceAll("\\s+", " ");
  }

  @Test
  void saysWhereThroughputFallsAndForWhichSeries() throws IOException {
    assertThat(answer(Fixture.TRADEOFF))
        .startsWith(
            "- Steady throughput with no keys rises from 20 MB/s at 1 partition to 50 MB/s at 10 partitions and then levels off."
                + " With random keys it peaks at 50 MB/s at 10 partitions and falls sharply after 100 partitions, to 2 MB/s at 1,000 partitions.");
  }

  @Test
  void comparesElectionsByMetadataMode() throws IOException {
    assertThat(answer(Fixture.TRADEOFF + "charts: [election_ms]"))
        .startsWith(
            "- Election time with ZooKeeper rises from 101 ms at 1 partition to 5.1 s at 10,000 partitions. With KRaft it is 70 ms")
        .doesNotContain("hroughput");
  }

  @Test
  void overloadedLatencyNeverReadsAsSteady() throws IOException {
    assertThat(answer(Fixture.TRADEOFF + "charts: [produce_latency_p99_ms]"))
        .startsWith("- Where the cluster isn't overloaded, steady p99 produce latency is 20 ms")
        .contains("overloaded at 6 of 24 points (1,000 partitions or more, random keys)")
        .contains("10,000 kraft random *30,000 overloaded")
        .doesNotContain("30 s");
  }

  @Test
  void splitsAnOutageIntoItsPhases() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN
                    + "replications: 3\nevents: {fault: {at: 20s, do: kill, target: broker}}"))
        .startsWith("- Before the first event, the cluster takes 50 MB/s (50,000 records/s)")
        .contains("Detection", "Election", "take over", "recover")
        .contains("kill broker-2 at 20 s 8,000 70 400 130 8,600")
        .contains("Bottleneck - Nothing is saturated", "the thread that calls send in producer p.");
  }

  @Test
  void explainsWhereOverloadSetsIn() throws IOException {
    assertThat(answer(Fixture.TRADEOFF))
        .containsOnlyOnce("Bottleneck")
        .contains(
            "Bottleneck with 1,000 partitions, ZooKeeper, random keys - Nothing is saturated");
  }

  @Test
  void explainsThePeakAndTheCollapseOfACeiling() throws IOException {
    assertThat(answer(Fixture.TRADEOFF.replace("50MB/s", "max")))
        .contains(
            "throughput is a ceiling",
            "Bottleneck with 10 partitions, ZooKeeper, no keys",
            "Bottleneck with 1,000 partitions, ZooKeeper, random keys");
  }

  @Test
  void tellsARepeatedNoticeOnce() throws IOException {
    assertThat(answer(Fixture.TRADEOFF))
        .containsOnlyOnce("The fullest broker has")
        .contains(
            "Note: At 6 of 24 points (1,000 partitions or more, random keys), for example: The fullest broker has 1 GB of disk and needs 2 GB for retention, so it is full after 1,000.0 h.");
  }

  @Test
  void followsTheDimensionThatMakesTheDifference() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN
                    + "sweep: {topics.t.partitions: [2, 3, 4, 5], cluster.brokers: [3, 6]}"))
        .contains(
            "Monthly cost rises from $900 at 3 brokers to $1,800 at 6 brokers, with little effect of partitions.");
  }

  @Test
  void theTableShowsWhatTheGoalsAreJudgedOn() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN
                    + "events: {fault: {at: 20s, do: kill, target: broker}}\ngoals: {produced_mb_per_s: '>= 45', lost_records: <= 0}"))
        .contains("The goal (throughput of at least 45 MB/s) is missed: it is 39.6 MB/s.")
        .containsPattern("39.6 0 900 49.5 .* misses 1 goal");
  }

  @Test
  void claimsNoTrendThatTheIntervalsDoNotSupport() throws IOException {
    Study study =
        Study.parse(
            "fixture",
            Fixture.PLAIN + "replications: 3\nsweep: {topics.t.partitions: [1, 2, 3]}",
            List.of());
    Fixture.write(
        study, folder, scenario -> Fixture.run(scenario.withSeed(scenario.seed() * 60 - 118)));
    assertThat(print(study).replaceAll("\\s+", " "))
        .startsWith(
            "- Throughput is 20-50 MB/s from 1 partition to 3 partitions (the runs vary by as much).");
  }

  @Test
  void showsOnlyWhatApplies() throws IOException {
    assertThat(answer(Fixture.PLAIN))
        .doesNotContainIgnoringCase("steady")
        .doesNotContain("Detection", "Lost", "Rebalance", "Extrapolated");
  }

  @Test
  void namesTheCheapestPointThatMeetsTheGoals() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN
                    + "sweep: {cluster.brokers: [12, 3, 4, 6]}\ngoals: {produce_latency_p99_ms: <= 11}"))
        .contains(
            "The goal (p99 produce latency of at most 11 ms) is met at 2 of 4 points (6 brokers or more). The cheapest of those is 6 brokers, at $1,800 a month.")
        .contains("Extrapolated beyond what has been checked against real clusters: 12 brokers.");
  }

  @Test
  void saysHowCloseAMissedGoalCame() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN
                    + "sweep: {cluster.brokers: [3, 6]}\ngoals: {produce_latency_p99_ms: <= 1}"))
        .contains("is missed at every point: the closest is 9.9 ms with 6 brokers.");
  }

  @Test
  void aGoalWithoutAFigureIsNotMet() throws IOException {
    assertThat(answer(Fixture.PLAIN + "goals: {rebalance_ms: <= 1}"))
        .contains("is missed: the run gave no such figure.");
  }

  @Test
  void ranksValuesThatAreNotNumbers() throws IOException {
    assertThat(
            answer(
                Fixture.PLAIN.replace("partitions: 12", "partitions: 2000")
                    + "sweep: {producers.p.keys: [none, random]}"))
        .startsWith(
            "- Throughput ranges from 1.98 MB/s with random keys to 49.5 MB/s with no keys.");
  }

  @Test
  void reportsFailedPointsFirst() throws IOException {
    Study study =
        Study.parse("fixture", Fixture.PLAIN + "sweep: {cluster.brokers: [3, 4, 5]}", List.of());
    Fixture.write(
        study,
        folder,
        scenario -> {
          checkState(scenario.cluster().brokers() != 5, "out of \u001b[31mmemory");
          return Fixture.run(scenario);
        });
    assertThat(print(study))
        .startsWith("! The simulation failed at 1 of 3 points (5 brokers): out of [31mmemory.")
        .containsPattern("5 +failed");
  }

  @Test
  void everyOutputCopesWhenAllRunsFail() throws IOException {
    Study study =
        Fixture.write(
            Study.parse("fixture", Fixture.TRADEOFF, List.of()),
            folder,
            scenario -> {
              throw new IllegalStateException("broken");
            });
    Report.write(study, folder);
    ChartImage.write(study, folder, folder.resolve("chart.png"));
    assertThat(print(study))
        .startsWith("! The simulation failed at every point. The first error: broken.");
    assertThat(folder.resolve("report.html")).content(UTF_8).contains("failed at every point");
  }
}
