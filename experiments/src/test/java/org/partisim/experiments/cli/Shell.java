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

/** Types the commands that the docs show, as a shell would in a folder. */
record Shell(Path folder) {
  static final Path DOCS = Path.of("../docs");

  private static final Pattern COMMAND =
      Pattern.compile("(?m)^ *(?:\\$ )?(?:\\./)?partisim ([^#\n]*?)(?: >> .*| *#.*)?$");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");
  private static final Pattern FILE =
      Pattern.compile("(^|=)(results/[\\w./-]+|[\\w-]+\\.(yaml|csv|txt|properties))$");

  /** Works in a copy of docs/examples. */
  static Shell withExamples(Path folder) throws IOException {
    for (Path file : MoreFiles.listFiles(DOCS.resolve("examples"))) {
      Files.copy(file, folder.resolve(file.getFileName()));
    }
    return new Shell(folder);
  }

  /** The words after {@code partisim} of each command in a page's blocks of code. */
  static List<List<String>> commands(Path page) throws IOException {
    return Markdown.blocks(page, "\\w*|yaml workflow").stream()
        .flatMap(block -> commands(block).stream())
        .toList();
  }

  static List<List<String>> commands(String block) {
    return COMMAND
        .matcher(block.replace("\\\n", ""))
        .results()
        .map(line -> WORD.matcher(line.group(1)).results().map(Shell::unquoted).toList())
        .toList();
  }

  private static String unquoted(MatchResult word) {
    return word.group(1) != null ? word.group(1) : word.group(2);
  }

  void succeeds(List<String> command, String... options) throws IOException {
    Invocation done = type(command, options);
    assertThat(done.status()).as(command + done.out() + done.err()).isZero();
  }

  /** Runs a command with further options, and fails if it is refused. */
  Invocation type(List<String> command, String... options) throws IOException {
    List<String> words = new ArrayList<>(command);
    if (List.of("run", "plan", "compare").contains(words.get(0)) && !words.contains("--out")) {
      String suffix = words.get(0).equals("compare") ? "-compared" : "";
      words.addAll(
          List.of(
              "--out",
              "results/" + MoreFiles.getNameWithoutExtension(Path.of(words.get(1))) + suffix));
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
}
