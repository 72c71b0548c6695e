package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.spec.Scenario;

/** Types the commands that the docs show, in a copy of docs/examples. */
class DocsCommandsTest {
  private static final Path DOCS = Path.of("../docs");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^ *(?:\\$ )?(?:\\./)?partisim ([^#\n]*?)(?: >> .*| *#.*)?$");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");
  private static final Pattern FILE =
      Pattern.compile("(^|=)(results/[\\w./-]+|[\\w-]+\\.(yaml|csv|txt|properties))$");

  @TempDir Path folder;

  @BeforeEach
  void copyTheExamples() throws IOException {
    for (Path file : MoreFiles.listFiles(DOCS.resolve("examples"))) {
      Files.copy(file, folder.resolve(file.getFileName()));
    }
  }

  @Test
  void theWalkthroughGoesAsTold() throws IOException {
    List<Integer> statuses = new ArrayList<>();
    for (List<String> command : commands(DOCS.resolve("walkthrough.md"))) {
      statuses.add(type(command).status());
    }
    // Each of the three what-ifs has a point that misses a goal.
    assertThat(statuses).containsExactly(0, 0, 1, 1, 1, 0, 0, 0);

    Scenario imported = scenario("mine.yaml");
    assertThat(scenario("shop.yaml").cluster()).isEqualTo(imported.cluster());
    assertThat(scenario("shop.yaml").topics()).isEqualTo(imported.topics());
  }

  @Test
  void theStarterMeetsItsGoals() throws IOException {
    type(List.of("init", ">", "my-cluster.yaml"));
    succeeds(List.of("run", "my-cluster.yaml"), "--set=producers.web.rate=500/s");
  }

  @Test
  void thePlanningPageWorksWhenCutShort() throws IOException {
    Files.writeString(folder.resolve("shop.yaml"), firstBlock("planning.md", "yaml"));
    for (List<String> command : commands(DOCS.resolve("planning.md"))) {
      succeeds(
          command,
          "--set=duration=1500ms",
          "--set=warmup=500ms",
          // Keeps the search for partition counts low.
          "--set=goals.metadata_response_bytes=<= 10000",
          command.get(0).equals("plan") ? "--no-fault" : "--fresh");
    }
  }

  @Test
  void theJobOnTheComparePageStopsAChangeForTheWorse() throws IOException {
    String shop =
        Files.readString(Files.copy(folder.resolve("shop.yaml"), folder.resolve("base.yaml")));
    String[] shortened = {
      "--set=duration=3s", "--set=warmup=1s", "--set=replications=2", "--out=results/ci"
    };
    List<List<String>> commands = commands(DOCS.resolve("compare.md"));
    succeeds(commands.get(0), shortened);
    succeeds(commands.get(1), shortened);
    Files.writeString(
        folder.resolve("shop.yaml"), shop.replaceFirst("linger.ms: \\d+", "linger.ms: 90"));
    assertThat(type(commands.get(1), shortened).status()).isEqualTo(Main.NOT_MET);
  }

  @Test
  void theImportAndCalibratePagesWorkOnFiles() throws IOException {
    for (List<String> command : commands(DOCS.resolve("import.md")).subList(0, 2)) {
      succeeds(command);
    }
    Files.writeString(folder.resolve("measured.csv"), firstBlock("calibrate.md", "csv"));
    List<List<String>> calibrating = commands(DOCS.resolve("calibrate.md"));
    succeeds(calibrating.get(0), "--set=duration=400ms", "--iterations=1", "--figure=cpu-speed");
    succeeds(calibrating.get(1), "--set=duration=2s");
  }

  /** The others need a cluster, or take minutes. */
  @Test
  void everyCommandHasRealOptions() throws IOException {
    List<Path> pages = new ArrayList<>(MoreFiles.listFiles(DOCS));
    pages.addAll(MoreFiles.listFiles(DOCS.getParent()));
    pages.removeIf(page -> !page.toString().endsWith(".md"));
    for (Path page : pages) {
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

  private Scenario scenario(String file) {
    return Study.load(folder.resolve(file).toString(), List.of(), List.of()).point(0).scenario();
  }

  private void succeeds(List<String> command, String... options) throws IOException {
    Invocation done = type(command, options);
    assertThat(done.status()).as(command + done.out() + done.err()).isZero();
  }

  /** Runs a command as a shell would in the test's folder. */
  private Invocation type(List<String> command, String... options) throws IOException {
    List<String> words = new ArrayList<>(command);
    if (List.of("run", "plan").contains(words.get(0)) && !words.contains("--out")) {
      words.addAll(
          List.of("--out", "results/" + MoreFiles.getNameWithoutExtension(Path.of(words.get(1)))));
    }
    words.addAll(words.contains(">") ? words.indexOf(">") : words.size(), List.of(options));
    words.replaceAll(
        word ->
            FILE.matcher(word)
                .replaceFirst(
                    file ->
                        Matcher.quoteReplacement(file.group(1) + folder.resolve(file.group(2)))));
    int redirection = words.indexOf(">");
    List<String> arguments = redirection < 0 ? words : words.subList(0, redirection);
    Invocation done = Invocation.of(arguments.toArray());
    assertThat(done.status()).as(command + done.err()).isLessThan(Main.BAD_INPUT);
    if (redirection >= 0) {
      Files.writeString(Path.of(words.get(redirection + 1)), done.out());
    }
    return done;
  }

  /** The words after {@code partisim} of each command in a page's blocks of code. */
  private static List<List<String>> commands(Path page) throws IOException {
    return Markdown.blocks(page, "\\w*|yaml workflow").stream()
        .flatMap(block -> COMMAND.matcher(block.replace("\\\n", "")).results())
        .map(line -> WORD.matcher(line.group(1)).results().map(DocsCommandsTest::unquoted).toList())
        .toList();
  }

  private static String unquoted(MatchResult word) {
    return word.group(1) != null ? word.group(1) : word.group(2);
  }

  private static String firstBlock(String page, String language) throws IOException {
    return Markdown.blocks(DOCS.resolve(page), language).get(0);
  }
}
