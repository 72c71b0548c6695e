package org.partisim.experiments.results;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.partisim.experiments.scenario.BadInputException;

/**
 * What one command last wrote to a result folder, which tells its files from anyone else's.
 *
 * @param study the study's name
 * @param scenario the fingerprint of what was asked
 * @param files each file's fingerprint, by name
 */
record Manifest(int format, String study, String scenario, Map<String, String> files) {
  /** The version of the layout and columns that this release writes. */
  static final int FORMAT = 2;

  static final Manifest NONE = new Manifest(FORMAT, "", "", Map.of());

  static Manifest read(Path file) throws IOException {
    if (!Files.exists(file)) {
      return NONE;
    }
    Map<String, String> entries = new LinkedHashMap<>();
    for (String line : Files.readAllLines(file)) {
      int colon = line.indexOf(": ");
      if (colon > 0) {
        entries.put(line.substring(0, colon), line.substring(colon + 2));
      }
    }
    String format = entries.remove("format");
    String study = entries.remove("study");
    String scenario = entries.remove("scenario");
    if (format == null
        || !format.matches("[1-" + FORMAT + "]")
        || study == null
        || scenario == null) {
      throw new BadInputException(
          file
              + ": not in a result format up to "
              + FORMAT
              + "; it is damaged, or from a newer Partisim. Choose another folder with --out.");
    }
    return new Manifest(Integer.parseInt(format), study, scenario, entries);
  }

  void write(Path file) throws IOException {
    List<String> lines =
        new ArrayList<>(List.of("format: " + format, "study: " + study, "scenario: " + scenario));
    files.forEach((name, fingerprint) -> lines.add(name + ": " + fingerprint));
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    Files.writeString(draft, String.join("\n", lines) + "\n");
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Whether the file is there, just as it was written. */
  boolean matches(Path file) throws IOException {
    return Files.isRegularFile(file)
        && Fingerprint.of(file).equals(files.get(file.getFileName().toString()));
  }
}
