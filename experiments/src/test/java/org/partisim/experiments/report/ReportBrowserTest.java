package org.partisim.experiments.report;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.partisim.experiments.scenario.Study;

class ReportBrowserTest {
  @TempDir static Path downloads;
  private static ChromeDriver browser;

  @TempDir Path folder;

  @BeforeAll
  static void startBrowser() {
    browser = Browser.start(downloads);
  }

  @AfterAll
  static void stopBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  @AfterEach
  void pageWasQuietAndOffline() {
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    assertThat(browser.manage().logs().get(LogType.PERFORMANCE).getAll())
        .extracting(LogEntry::getMessage)
        .filteredOn(message -> message.contains("Network.requestWillBeSent"))
        .isNotEmpty()
        .noneMatch(Pattern.compile("\"url\":\"(http|ws)").asPredicate());
  }

  private void open(Study study, int width) throws IOException {
    Report.write(study, folder);
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    browser.get(folder.resolve("report.html").toUri().toString());
  }

  private void open(String yaml) throws IOException {
    open(Fixture.write(yaml, folder), 1280);
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static List<String> texts(String selector) {
    return browser.findElements(By.cssSelector(selector)).stream()
        .map(WebElement::getText)
        .toList();
  }

  /** The values that a chart of the sweep draws for one curve. */
  private static String drawn(int chart, int curve) {
    return (String)
        browser.executeScript(
            "const plot = document.querySelectorAll('#sweep-charts .plot')[arguments[0]];"
                + "return echarts.getInstanceByDom(plot).getOption().series[arguments[1]].data.map(point => point.value.join(':')).join(' ')",
            chart,
            curve);
  }

  @Test
  void chartsTheSweepFromTheSteadyColumns() throws IOException {
    open(Fixture.TRADEOFF + "charts: [produced_mb_per_s, election_ms]");
    assertThat(find("#answer").getText()).contains("With random keys it peaks at 50 MB/s");
    assertThat(texts("#sweep-charts b"))
        .containsExactly("Steady throughput (MB/s)", "Election time (ms, log scale)");
    assertThat(drawn(0, 1)).isEqualTo("1:20 10:50 100:50 1000:2 3000:2 10000:2");
    assertThat(texts("#sweep-charts svg text")).containsOnlyOnce("extrapolated");
    assertThat(find("#trust").getText()).contains("3.3 times the largest");
  }

  @Test
  void showsTheChosenPoint() throws IOException {
    open(Fixture.TRADEOFF);
    assertThat(find("#detail").getText()).contains("50 MB/s");
    find("#point option:last-child").click();
    assertThat(find("#detail").getText()).contains("2 MB/s", "overloaded: not steady");
    find("#point option").click();
    assertThat(find("#detail").getText())
        .contains("20 MB/s", "kill broker-2")
        .doesNotContain("not steady");
    assertThat(texts("#detail-charts b"))
        .contains(
            "Throughput (records/s)",
            "Latency (ms)",
            "Lag and backlog (records)",
            "Phases of the outage (ms)",
            "Resource use by broker (%)",
            "Leaders per broker",
            "Partitions per consumer");
  }

  @Test
  void listsAssumptionsAndIgnoredSettings() throws IOException {
    open(Fixture.PLAIN.replace("1000B}", "1000B, config: {linger.ms: 7, metrics.num.samples: 3}}"));
    assertThat(find("#assumptions").getText())
        .contains("i3en.2xlarge: 8 cores", "50,000 records/s", "linger.ms=7");
    assertThat(find("#assumptions ul").getText()).contains("metrics.num.samples");
  }

  @Test
  void namesStayText() throws IOException {
    String name = "</script><img src=x onerror=window.ran=1>{{data}}";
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
    browser.executeScript(
        "document.querySelectorAll('.plot').forEach(plot => echarts.getInstanceByDom(plot).dispatchAction({type: 'showTip', seriesIndex: 0, dataIndex: 0}))");
    assertThat(find("h1").getText()).isEqualTo(name);
    assertThat(texts("#sweep-legend span")).containsExactly("topic=<script>", "topic==1+1");
    assertThat(find("#sweep-charts .plot").getDomProperty("textContent"))
        .contains("topic=<script>: 49.5");
    assertThat(find("#detail").getText()).contains("group <img src=y>");
    assertThat(browser.findElements(By.tagName("img"))).isEmpty();
    assertThat(browser.executeScript("return window.ran")).isNull();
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
    assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
        .isLessThanOrEqualTo(360);
    assertThat(browser.findElements(By.cssSelector(".plot svg")))
        .isNotEmpty()
        .allMatch(chart -> chart.getSize().getWidth() > 280);
  }

  @Test
  void savesAChartAsAnImage() throws IOException, InterruptedException {
    open(Fixture.TRADEOFF);
    Path image = downloads.resolve("steady-throughput-mb-s.png");
    try (WatchService changes = downloads.getFileSystem().newWatchService()) {
      downloads.register(
          changes, StandardWatchEventKinds.ENTRY_CREATE, StandardWatchEventKinds.ENTRY_MODIFY);
      find("#sweep-charts button").click();
      while (!Files.exists(image) || Files.size(image) == 0) {
        var key = requireNonNull(changes.poll(60, TimeUnit.SECONDS), "nothing was saved");
        key.pollEvents();
        key.reset();
      }
    }
    assertThat(ImageIO.read(image.toFile()).getWidth()).isEqualTo(1800);
  }

  @Test
  void staysSmallWithTenThousandPoints() throws IOException {
    String hundred = IntStream.rangeClosed(1, 100).boxed().toList().toString();
    open(
        Fixture.PLAIN
            + "duration: 3s\nwarmup: 1s\nsweep: {topics.t.partitions: "
            + hundred
            + ", producers.p.config.linger.ms: "
            + hundred
            + "}");
    assertThat(Files.size(folder.resolve("report.html"))).isLessThan(1_500_000);
    assertThat(find("#detail").getText()).contains("a selection: 47 of 10,000 points");
    find("#sweep-controls option").click();
    assertThat(drawn(0, 0)).startsWith("1:19.8 2:49.5 ").endsWith(" 100:49.5");
  }

  @Test
  void thinningALongRunKeepsItsSpike() throws IOException {
    open(Fixture.PLAIN + "duration: 2h");
    assertThat(
            (List<?>)
                browser.executeScript("return report.details[0].timeline.produce_latency_max_ms"))
        .hasSize(600)
        .anyMatch(Long.valueOf(9000)::equals);
    assertThat(find("#detail-note").getText()).contains("Each step merges 12");
  }
}
