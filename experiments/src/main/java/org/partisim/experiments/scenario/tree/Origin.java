package org.partisim.experiments.scenario.tree;

import java.nio.file.Path;

/**
 * Where text came from.
 *
 * @param name a file or a command-line option, as messages name it
 * @param folder what file names in the text are relative to
 */
public record Origin(String name, Path folder) {
  /** Defaults and other values that nobody typed. */
  public static final Origin BUILT_IN = named("");

  /** Text whose file names are relative to the working directory. */
  public static Origin named(String name) {
    return new Origin(name, Path.of(""));
  }

  public static Origin of(Path file) {
    return new Origin(file.toString(), file.resolveSibling(""));
  }

  String at(int line) {
    return line > 0 ? name + ":" + line : name;
  }
}
