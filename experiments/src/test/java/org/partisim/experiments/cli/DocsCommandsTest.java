package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.experiments.cli.Shell.DOCS;
import static org.partisim.experiments.cli.Shell.commands;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.spec.Scenario;

/** Checks the commands and links of the manual. {@link GuidesPageTest} follows the guides. */
class DocsCommandsTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https:)([^)#]*)#?([^)]*)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void copyTheExamples() throws IOException {
    shell = Shell.withExamples(folder);
  }

  @Test
  void theExampleShopIsWhatImportMakes() throws IOException {
    shell.succeeds(commands(DOCS.resolve("guides/your-cluster.md")).get(0));
    Scenario imported = scenario("mine.yaml");
    assertThat(scenario("shop.yaml").cluster()).isEqualTo(imported.cluster());
    assertThat(scenario("shop.yaml").topics()).isEqualTo(imported.topics());
  }

  @Test
  void theStarterMeetsItsGoals() throws IOException {
    shell.type(List.of("init", ">", "my-cluster.yaml"));
    shell.succeeds(List.of("run", "my-cluster.yaml"), "--set=producers.web.rate=500/s");
  }

  @Test
  void thePlanningPageWorksWhenCutShort() throws IOException {
    Files.writeString(folder.resolve("shop.yaml"), firstBlock("planning.md", "yaml"));
    for (List<String> command : commands(DOCS.resolve("planning.md"))) {
      shell.succeeds(
          command,
          "--set=duration=1500ms",
          "--set=warmup=500ms",
          // Keeps the search for partition counts low.
          "--set=goals.metadata_response_bytes=<= 10000",
          command.get(0).equals("plan") ? "--no-fault" : "--fresh");
    }
  }

  @Test
  void theJobForCiStopsAChangeForTheWorse() throws IOException {
    String shop =
        Files.readString(Files.copy(folder.resolve("shop.yaml"), folder.resolve("base.yaml")));
    String[] shortened = {"--set=duration=3s", "--set=warmup=1s", "--set=replications=2"};
    shell.succeeds(commands(DOCS.resolve("compare.md")).get(0), shortened);
    List<String> job = Iterables.getLast(commands(DOCS.resolve("guides/check-a-change.md")));
    shell.succeeds(job, shortened);
    Files.writeString(
        folder.resolve("shop.yaml"), shop.replaceFirst("linger.ms: \\d+", "linger.ms: 90"));
    assertThat(shell.type(job, shortened).status()).isEqualTo(Main.NOT_MET);
  }

  @Test
  void theImportAndCalibratePagesWorkOnFiles() throws IOException {
    for (List<String> command : commands(DOCS.resolve("import.md")).subList(0, 2)) {
      shell.succeeds(command);
    }
    Files.writeString(folder.resolve("measured.csv"), firstBlock("calibrate.md", "csv"));
    List<List<String>> calibrating = commands(DOCS.resolve("calibrate.md"));
    shell.succeeds(
        calibrating.get(0), "--set=duration=400ms", "--iterations=1", "--figure=cpu-speed");
    shell.succeeds(calibrating.get(1), "--set=duration=2s");
  }

  /** The others need a cluster, or take minutes. */
  @Test
  void everyCommandHasRealOptions() throws IOException {
    for (Path page : pages()) {
      for (List<String> command : commands(page)) {
        String[] words =
            command.stream().takeWhile(word -> !word.equals(">")).toArray(String[]::new);
        assertThat(
                Main.wholeProgram()
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .parseArgs(words)
                    .unmatched())
            .as("%s: %s", page, command)
            .isEmpty();
      }
    }
  }

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    for (Path page : pages()) {
      for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        assertThat(target).as("%s: %s", page, link.group()).exists();
        if (!link.group(2).isEmpty()) {
          assertThat(anchors(target)).as("%s: %s", page, link.group()).contains(link.group(2));
        }
      }
    }
  }

  private static List<String> anchors(Path page) throws IOException {
    return HEADING
        .matcher(Files.readString(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static List<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>(MoreFiles.listFiles(DOCS.getParent()));
    MoreFiles.fileTraverser().breadthFirst(DOCS).forEach(pages::add);
    pages.removeIf(page -> !page.toString().endsWith(".md"));
    return pages;
  }

  private Scenario scenario(String file) {
    return Study.load(folder.resolve(file).toString(), List.of(), List.of()).point(0).scenario();
  }

  private static String firstBlock(String page, String language) throws IOException {
    return Markdown.blocks(DOCS.resolve(page), language).get(0);
  }
}
