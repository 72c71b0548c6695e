package org.partisim.model.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Reads the data files of this package. */
final class DataFile {
  private DataFile() {}

  static String text(String name) {
    try {
      return Resources.toString(Resources.getResource(DataFile.class, name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The lines that are neither empty nor comments. */
  static List<String> lines(String name) {
    return text(name).lines().filter(line -> !line.isEmpty() && !line.startsWith("#")).toList();
  }
}
