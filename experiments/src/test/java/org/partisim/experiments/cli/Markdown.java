package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the examples out of a page of the docs, and keeps its generated parts true. */
public final class Markdown {
  private static final Pattern BLOCK = Pattern.compile("(?s)```([^\n]*)\n(.*?)```");

  private static final Pattern GENERATED =
      Pattern.compile("(?s)(<!-- generated: (.*?) -->\n).*?(?=<!-- end -->)");

  private Markdown() {}

  /** Checks the tables that a page marks as generated, by name. */
  public static void assertTablesCurrent(Path page, UnaryOperator<String> table)
      throws IOException {
    assertCurrent(
        page,
        GENERATED
            .matcher(Files.readString(page).replace("\r\n", "\n"))
            .replaceAll(
                match ->
                    Matcher.quoteReplacement(
                        match.group(1) + "\n" + table.apply(match.group(2)) + "\n")));
  }

  /** Checks a generated file. With -Dregenerate it is rewritten first. */
  public static void assertCurrent(Path file, String expected) throws IOException {
    if (Boolean.getBoolean("regenerate")) {
      Files.writeString(file, expected);
    }
    assertThat(Files.readString(file).lines())
        .withFailMessage(
            "%s is out of date; run: mvn -pl experiments -am test -Dtest='*PageTest' -Dregenerate",
            file)
        .containsExactlyElementsOf(expected.lines().toList());
  }

  /** The blocks of code whose language matches a regular expression. */
  public static List<String> blocks(Path page, String language) throws IOException {
    return BLOCK
        .matcher(Files.readString(page).replace("\r\n", "\n"))
        .results()
        .filter(block -> block.group(1).matches(language))
        .map(block -> block.group(2))
        .toList();
  }
}
