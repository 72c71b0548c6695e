package org.partisim.spark;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The jars that a worker needs besides Spark's own. */
final class ProgramJars {
  private ProgramJars() {}

  /** The installation's {@code lib} folder, and the user's additions in PARTISIM_CLASSPATH. */
  static List<Path> list() throws IOException, URISyntaxException {
    Path ownJar =
        Path.of(ProgramJars.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<Path> jars = jarsBeside(ownJar);
    String additions = System.getenv().getOrDefault("PARTISIM_CLASSPATH", "");
    for (String entry : Splitter.on(File.pathSeparator).omitEmptyStrings().split(additions)) {
      Path path = Path.of(entry).toAbsolutePath();
      jars.addAll(path.endsWith("*") ? jarsBeside(path) : List.of(path));
    }
    return jars;
  }

  private static List<Path> jarsBeside(Path file) throws IOException {
    try (var jars = Files.newDirectoryStream(file.resolveSibling("."), "*.jar")) {
      return Lists.newArrayList(jars);
    }
  }
}
