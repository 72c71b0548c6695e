package org.partisim.experiments.report;

import static com.google.common.base.Preconditions.checkState;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.partisim.experiments.page.BrowserTestBase;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.results.StoredResults;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.Scenario;

class ReportBrowserTest extends BrowserTestBase {
  private static final String TWO_CHARTS =
      Fixture.TRADEOFF + "charts: [produced_mb_per_s, election_ms]";

  private void open(Study study, int width) throws IOException {
    new Report(new StoredResults(study, folder)).writePage(folder.resolve("report.html"));
    open(folder.resolve("report.html"), width);
  }

  private void open(String yaml) throws IOException {
    open(Fixture.write(yaml, folder), 1280);
  }

  private static Object series(String plot, String expression) {
    return browser.executeScript(
        "const series = echarts.getInstanceByDom(document.querySelector(arguments[0])).getOption().series; return "
            + expression,
        plot + " .plot");
  }

  /** The values that the main chart draws for one curve. */
  private static String drawn(int curve) {
    return (String)
        series(
            "#main-chart",
            "series[" + curve + "].data.map(point => point.value.join(':')).join(' ')");
  }

  /** The words of the main chart's tooltip. */
  private static String tooltip() {
    return find("#main-chart .plot > div:last-child").getDomProperty("textContent");
  }

  @Test
  void chartsTheSweepFromTheSteadyColumns() throws IOException {
    open(TWO_CHARTS);
    assertThat(find("#top").getText()).contains("With random keys it peaks at 50 MB/s");
    assertThat(texts("#main-chart b, #sweep-charts b"))
        .containsExactly("Throughput (MB/s)", "Election time (ms, log scale)");
    assertThat(find("#main-chart .note").getText()).startsWith("Before the first event");
    assertThat(drawn(1)).isEqualTo("1:20 10:50 100:50 1000:2 3000:2 10000:2");
    assertThat(texts("#sweep-charts svg text")).containsOnlyOnce("extrapolated");
    assertThat(find("#trust").getText()).contains("3.3 times the largest", "Election time");
  }

  @ParameterizedTest
  @ValueSource(ints = {360, 1280})
  void theFailureLeadsAndTheMainChartIsOnTheFirstScreen(int width) throws IOException {
    open(Fixture.write(TWO_CHARTS, folder), width);
    assertThat(find("#answer .fail").getText()).contains("6 of 24 points are overloaded");
    Rectangle chart = find("#main-chart .plot").getRect();
    assertThat(chart.getY() + chart.getHeight()).isLessThan(900);
  }

  @Test
  void showsTheChosenPointWithItsOwnAssumptions() throws IOException {
    open(Fixture.TRADEOFF);
    assertThat(find("#detail").getText()).contains("50 MB/s", "model error: typically");
    find("#point option:last-child").click();
    assertThat(find("#detail").getText()).contains("2 MB/s", "Producer p is overloaded");
    assertThat(find("#assumptions").getText())
        .contains("Kafka 4.4", "10,000 partitions", "random keys");

    find("#point option").click();
    assertThat(find("#detail").getText())
        .contains(
            "20 MB/s", "broker-2 is killed at 20 s", "Write outage in all", "The bill", "Topics")
        .doesNotContain("overloaded:", "is overloaded");
    assertThat(find("#assumptions").getText()).contains("Kafka 3.9", "1 partition,", "no keys");
    assertThat(texts("#detail-charts b"))
        .contains(
            "Throughput (records/s)",
            "p99 latency (ms)",
            "Lag and backlog (records)",
            "Phases of the outage (ms)",
            "Resource use by broker (%)",
            "Leaders per broker",
            "Partitions per consumer");
  }

  @Test
  void theListAndTheFiguresAgreeAfterGoingBack() throws IOException {
    open(Fixture.TRADEOFF);
    find("#point option:last-child").click();
    browser.get(
        Files.writeString(
                folder.resolve("other.html"), "<!doctype html><link rel=icon href=data:,>")
            .toUri()
            .toString());
    browser.navigate().back();
    assertThat(find("#point option:checked").getText())
        .startsWith("10,000 partitions, KRaft, random keys");
    assertThat(find("#detail").getText()).contains("Producer p is overloaded");
    browser.navigate().refresh();
    assertThat(find("#assumptions").getText()).contains("10,000 partitions, KRaft, random keys");
  }

  @Test
  void listsTheTrafficCompressionThrottlesAndIgnoredSettings() throws IOException {
    open(
        Fixture.PLAIN
                .replace("50MB/s", "{cycle: {low: 10MB/s, high: 50MB/s}}")
                .replace(
                    "1000B}", "1000B, config: {compression.type: lz4, metrics.num.samples: 3}}")
            + "events: {grow: {at: 20s, do: add-broker, throttle: 25MB/s}}");
    assertThat(find("#assumptions").getText())
        .contains(
            "i3en.2xlarge: 8 cores", "50,000 records/s in all at the peak and 30,000 on average")
        .contains("compression ratio 3", "throttle of 25 MB/s");
    assertThat(find("#top").getText())
        .contains("busiest stretch, 50 MB/s", "30 MB/s", "metrics.num.samples");
  }

  @Test
  void aLegendHidesASeriesAndShowsItAgain() throws IOException {
    open(TWO_CHARTS);
    String names = "series.map(each => each.name).filter(name => name?.includes('keys')).length";
    find("#main-chart .legend button").click();
    assertThat(series("#main-chart", names)).isEqualTo(3L);
    assertThat(series("#sweep-charts", names)).isEqualTo(3L);
    assertThat(find("#sweep-charts .legend button").getDomAttribute("aria-pressed"))
        .isEqualTo("false");
    find("#sweep-charts .legend button").sendKeys(Keys.SPACE);
    assertThat(series("#main-chart", names)).isEqualTo(4L);
  }

  @Test
  void anAddedChartCanBeRemoved() throws IOException {
    open(TWO_CHARTS);
    find("#more button").click();
    assertThat(texts("#sweep-charts b")).hasSize(2);
    find("#sweep-charts figure:last-child .tool:last-child").click();
    assertThat(texts("#sweep-charts b")).containsExactly("Election time (ms, log scale)");
  }

  @Test
  void theTableSortsByNumberAndDownloads() throws Exception {
    open(TWO_CHARTS);
    find("#points th button").click();
    find("#points th button").click();
    assertThat(texts("#points td:first-child")).startsWith("10,000").endsWith("1");
    Path file = download("#points .tool", "the-figures.csv");
    try (CSVParser rows = Csv.read(file)) {
      assertThat(rows.getRecords())
          .hasSize(24)
          .first()
          .satisfies(
              row ->
                  assertThat(List.of(row.get("partitions"), row.get("Steady throughput (MB/s)")))
                      .containsExactly("10000", "50"));
    }
  }

  @Test
  void valuesCanBeReachedByKeyboardAndHaveUnits() throws IOException {
    open(TWO_CHARTS);
    find("#main-chart .plot").sendKeys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
    assertThat(tooltip()).contains("10 partitions", "ZooKeeper, no keys: 50 MB/s ± 1.24 MB/s");
    find("#main-chart .plot").sendKeys(Keys.ENTER);
    assertThat(find("#point option:checked").getText()).startsWith("10 partitions");
    find("#detail-charts .plot").sendKeys(Keys.END);
    assertThat(find("#spoken").getDomProperty("textContent")).isEqualTo("60 s. Produce: 12 ms");
  }

  @Test
  void valuesCanBeReachedByTouch() throws IOException {
    browser.executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", true));
    try {
      open(Fixture.write(TWO_CHARTS, folder), 360);
      Rectangle chart = find("#main-chart .plot").getRect();
      List<Object> finger =
          List.of(
              Map.of(
                  "x",
                  chart.getX() + chart.getWidth() / 2,
                  "y",
                  chart.getY() + chart.getHeight() / 2));
      browser.executeCdpCommand(
          "Input.dispatchTouchEvent", Map.of("type", "touchStart", "touchPoints", finger));
      browser.executeCdpCommand(
          "Input.dispatchTouchEvent", Map.of("type", "touchEnd", "touchPoints", List.of()));
      browser.executeAsyncScript(
          "const wait = () => document.getElementById('spoken').textContent ? arguments[0]() : setTimeout(wait, 20); wait()");
      assertThat(tooltip()).contains("100 partitions", "50 MB/s");
    } finally {
      browser.executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", false));
    }
  }

  @Test
  void darkModeColoursThePageAndItsCharts() throws IOException {
    preferColours("dark");
    try {
      open(TWO_CHARTS);
      assertThat(find("body").getCssValue("background-color")).isEqualTo("rgba(20, 24, 29, 1)");
      assertThat(find("#main-chart svg text").getDomAttribute("fill")).isEqualTo("#a3adba");
    } finally {
      preferColours("light");
    }
  }

  private static void preferColours(String scheme) {
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
  }

  @Test
  void aPageWithFailedSimulationsAndSeveralGoalsSaysWhatEachPointDid() throws IOException {
    String yaml =
        Fixture.PLAIN
            + "sweep: {cluster.brokers: [3, 4, 5, 6, 12]}\n"
            + "goals: {produce_latency_p99_ms: <= 11, monthly_cost_usd: <= 2000, lost_records: <= 0}";
    Function<Scenario, RunResult> flawed =
        scenario -> {
          checkState(scenario.cluster().brokers() != 5, "broken");
          return Fixture.run(scenario);
        };
    open(Fixture.write(Study.parse("shop", yaml, List.of()), folder, flawed), 1280);
    assertThat(texts("#top .fail"))
        .hasSize(3)
        .first()
        .asString()
        .contains("could not be simulated (5 brokers)");
    assertThat(texts("#points td:last-child"))
        .containsExactly(
            "misses 1 goal", "misses 1 goal", "not simulated", "passes", "misses 1 goal");
    find("#point option:nth-child(3)").click();
    assertThat(find("#detail").getText()).contains("The simulation failed: broken");
  }

  @Test
  void anAutoscaledRunShowsItsActions() throws IOException {
    open(Fixture.PLAIN + "groups: {workers: {topics: [t], autoscale: {policy: keda}}}");
    assertThat(find("#detail").getText())
        .contains(
            "Scaling actions", "lag of workers", "the autoscaler's decisions", "29,000 records");
  }

  @Test
  void eachOfTwoHundredPointsCanBeChosen() throws IOException {
    open(
        Fixture.PLAIN
            + "sweep: {topics.t.partitions: "
            + IntStream.rangeClosed(1, 100).boxed().toList()
            + ", cluster.brokers: [3, 6]}");
    assertThat(browser.findElements(By.cssSelector("#points tbody tr"))).hasSize(200);
    find("#point option:nth-child(154)").click();
    assertThat(find("#assumptions").getText()).contains("77 partitions", "6 brokers");
    assertThat(Files.size(folder.resolve("report.html"))).isLessThan(2_500_000);
  }

  @Test
  void namesStayText() throws Exception {
    String name = "</script><img src=x onerror=window.ran=1>${data}";
    String yaml =
        """
        description: "NAME"
        cluster: {brokers: 3}
        topics:
          "<script>": {partitions: 3}
          "=1+1": {partitions: 3}
        producers:
          "<img src=x>": {topic: "=1+1", rate: 5MB/s}
        groups:
          "<img src=y>": {topics: ["<script>"]}
        events:
          "<img src=z>": {at: 20s, do: kill, target: broker}
        sweep:
          producers.<img src=x>.topic: ["<script>", "=1+1"]
          topics.=1+1.partitions: [1, 2, 3]
        """
            .replace("NAME", name);
    open(Fixture.write(Study.parse(name, yaml, List.of()), folder, Fixture::run), 1280);
    browser.findElements(By.cssSelector(".plot")).forEach(plot -> plot.sendKeys(Keys.HOME));
    assertThat(find("h1").getText()).isEqualTo(name);
    assertThat(texts("#main-chart .legend button")).containsExactly("topic=<script>", "topic==1+1");
    assertThat(tooltip()).contains("topic=<script>: 49.5");
    assertThat(find("#detail").getText()).contains("group <img src=y>");
    assertThat(browser.findElements(By.tagName("img"))).isEmpty();
    assertThat(browser.executeScript("return window.ran")).isNull();
    assertThat(download("#points .tool", "the-figures.csv")).content().contains("\"'=1+1\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        Fixture.TRADEOFF,
        Fixture.PLAIN,
        Fixture.PLAIN
            + "replications: 2\nsweep: {cluster.metadata: [kraft, zookeeper]}\ngoals: {produced_mb_per_s: '>= 90'}"
      })
  void fitsAPhone(String yaml) throws IOException {
    open(Fixture.write(yaml, folder), 360);
    assertThat(pageWidth()).isLessThanOrEqualTo(360);
    assertThat(browser.findElements(By.cssSelector(".plot svg")))
        .isNotEmpty()
        .allMatch(chart -> chart.getSize().getWidth() > 280);
  }

  @Test
  void savesAChartAsAnImage() throws Exception {
    open(Fixture.TRADEOFF);
    assertThat(
            ImageIO.read(download("#main-chart .tool", "throughput-mb-s.png").toFile()).getWidth())
        .isEqualTo(1800);
  }

  @Test
  void staysSmallWithThousandsOfPoints() throws IOException {
    String fifty = IntStream.rangeClosed(1, 50).boxed().toList().toString();
    open(
        Fixture.PLAIN
            + "duration: 3s\nwarmup: 1s\nsweep: {topics.t.partitions: "
            + fifty
            + ", producers.p.config.linger.ms: "
            + fifty
            + "}");
    assertThat(Files.size(folder.resolve("report.html"))).isLessThan(1_500_000);
    assertThat(find("#detail").getText()).containsPattern("a selection: 4[78] of 2,500 points");
    find("#sweep-controls option").click();
    assertThat(drawn(0)).startsWith("1:19.8 2:49.5 ").endsWith(" 50:49.5");
  }

  @Test
  void thinningALongRunKeepsItsSpike() throws IOException {
    open(Fixture.PLAIN + "duration: 2h");
    assertThat(
            (List<?>)
                browser.executeScript(
                    "return report.details[0].timeline.series.produce_latency_max_ms"))
        .hasSize(600)
        .anyMatch(Long.valueOf(9000)::equals);
    assertThat(find("#detail-note").getText()).contains("Each step merges 12");
  }
}
