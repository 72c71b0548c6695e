package org.partisim.experiments.cli;

import java.nio.file.Path;
import java.util.stream.Stream;

/** Processes for the tests that must kill one, or limit its heap. */
public final class Jvm {
  private Jvm() {}

  /** A JVM that starts quickly, with the tests' class path. */
  public static ProcessBuilder of(String heap, Class<?> main, Object... args) {
    return new ProcessBuilder(
        Stream.concat(
                Stream.of(
                    Path.of(System.getProperty("java.home"), "bin", "java"),
                    "-Xmx" + heap,
                    "-XX:+UseSerialGC",
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    main.getName()),
                Stream.of(args))
            .map(String::valueOf)
            .toList());
  }
}
