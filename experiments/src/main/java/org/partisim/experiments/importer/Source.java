package org.partisim.experiments.importer;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.TextFile;

/**
 * One file's text, or that of a file inside it.
 *
 * @param name without folders, which say more about the user's machine than a scenario needs
 */
record Source(Path path, String name, String text) {
  /** Text copied from a web page or a chat brings these along. */
  private static final Pattern CODE_FENCE = Pattern.compile("^```\\w*", Pattern.MULTILINE);

  /** The log directories of 200,000 partitions take about 50 MB. */
  private static final int MOST_BYTES = 256_000_000;

  static Source of(Path file) {
    String text = TextFile.read(file, MOST_BYTES).replace('\u00a0', ' ');
    return new Source(
        file,
        String.valueOf(file.getFileName()),
        text.contains("```") ? CODE_FENCE.matcher(text).replaceAll("") : text);
  }

  /** Something inside this file, such as an entry of a ConfigMap. */
  Source part(String partName, String partText) {
    return new Source(path, name + "/" + partName, partText);
  }

  /**
   * Runs a reader of this file, whose {@link IllegalArgumentException} says what is wrong with it.
   */
  void run(Runnable reader) {
    try {
      reader.run();
    } catch (IllegalArgumentException e) {
      // Without the cause, which may quote the file.
      throw new BadInputException(path + ": " + e.getMessage());
    }
  }

  /** A plain word for what the file describes, made from its name. */
  String stem() {
    String stem = name.replaceAll(".*/|\\.[^.]*$", "").replaceAll("[^A-Za-z0-9_-]+", "-");
    return stem.isEmpty() ? "imported" : stem;
  }
}
