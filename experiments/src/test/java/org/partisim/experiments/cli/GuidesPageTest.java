package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Follows each guide from top to bottom. It saves each scenario whose first line names a file,
 * types the commands, and checks their exit statuses and the output that the guide quotes.
 */
class GuidesPageTest {
  private static final Pattern STEP =
      Pattern.compile(
          "(?s)```yaml\n(?<scenario># (?<file>\\S+)\n.*?)```"
              + "|```sh\n(?<commands>.*?)```"
              + "|(?<marker><!-- generated: (?<quote>.*?) -->\n).*?(?=<!-- end -->)");
  private static final Pattern QUOTE =
      Pattern.compile("all statements|first (?<statements>\\d+) statements|table (?<table>\\d+)");

  static List<Path> guides() throws IOException {
    return MoreFiles.listFiles(Shell.DOCS.resolve("guides"));
  }

  @ParameterizedTest
  @MethodSource("guides")
  void goesAsTold(Path guide, @TempDir Path folder) throws IOException {
    Shell shell = Shell.withExamples(folder);
    Matcher step = STEP.matcher(Files.readString(guide).replace("\r\n", "\n"));
    StringBuilder page = new StringBuilder();
    String printed = "";
    while (step.find()) {
      String text = step.group();
      if (step.group("file") != null) {
        Files.writeString(folder.resolve(step.group("file")), step.group("scenario"));
      } else if (step.group("commands") != null) {
        for (List<String> command : Shell.commands(step.group("commands"))) {
          Invocation done = shell.type(command);
          printed = done.out().replace("\r\n", "\n");
          assertThat(done.status())
              .as(command + printed)
              .isEqualTo(text.contains("# exits with 1") ? Main.NOT_MET : Main.DONE);
        }
      } else {
        text = step.group("marker") + "```text\n" + part(printed, step.group("quote")) + "\n```\n";
      }
      step.appendReplacement(page, Matcher.quoteReplacement(text));
    }
    assertThat(printed).as("what the last command of %s printed", guide).isNotEmpty();
    Markdown.assertCurrent(guide, step.appendTail(page).toString());
  }

  /** An answer is its statements and then its tables, with an empty line after each of those. */
  private static String part(String printed, String quote) {
    Matcher wanted = QUOTE.matcher(quote);
    assertThat(wanted.matches()).as(quote).isTrue();
    List<String> parts = Splitter.on("\n\n").splitToList(printed);
    if (wanted.group("table") != null) {
      return parts.get(Integer.parseInt(wanted.group("table")));
    }
    String count = wanted.group("statements");
    return Splitter.onPattern("\n(?! )")
        .splitToStream(parts.get(0))
        .limit(count == null ? Long.MAX_VALUE : Long.parseLong(count))
        .collect(Collectors.joining("\n"));
  }
}
