package org.partisim.experiments.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the examples out of a page of the docs. */
public final class Markdown {
  private static final Pattern BLOCK = Pattern.compile("(?s)```([^\n]*)\n(.*?)```");

  private Markdown() {}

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
