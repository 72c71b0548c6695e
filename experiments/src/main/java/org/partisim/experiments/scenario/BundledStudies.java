package org.partisim.experiments.scenario;

import java.util.List;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Nearest;

/** The scenarios that ship with the program. */
public final class BundledStudies {
  private static final String FOLDER = "/org/partisim/experiments/studies/";

  private BundledStudies() {}

  /** A commented scenario for a new user to change. */
  public static String starter() {
    return TextFile.resource("starter.yaml");
  }

  /** Their names, in the order of {@code index.txt}. */
  public static List<String> names() {
    return TextFile.resource(FOLDER + "index.txt")
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .toList();
  }

  /**
   * One study's file, comments included.
   *
   * @throws BadInputException if there is none of that name
   */
  public static String text(String name) {
    if (!names().contains(name)) {
      throw new BadInputException(
          "there is no bundled study " + Field.quote(name) + "; " + Nearest.hint(name, names()));
    }
    return TextFile.resource(FOLDER + name + ".yaml");
  }
}
