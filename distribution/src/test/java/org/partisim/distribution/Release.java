package org.partisim.distribution;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The release archive, unpacked as a user would. */
record Release(Path home) {
  static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();

  static Release unpackIn(Path parent) throws Exception {
    String name = System.getProperty("release");
    Files.createDirectory(parent);
    Command.run(
        parent, Map.of(), "tar", "xzf", Path.of("target", name + ".tar.gz").toAbsolutePath());
    return new Release(parent.resolve(name));
  }

  Path launcher() {
    return home.resolve("bin/partisim");
  }

  Path smallScenario() {
    return home.resolve("lib/warm-up.yaml");
  }
}
