package org.partisim.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class ReleaseIT {
  @TempDir static Path folder;
  private static Release release;

  @BeforeAll
  static void unpack() throws Exception {
    release = Release.unpackIn(folder.resolve("with spaces"));
  }

  @Test
  void runsAScenarioThroughALinkOutsideTheCheckout() throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("link"), release.launcher());
    Command.run(folder, Map.of(), link, "run", release.smallScenario(), "--out", "my results");
    assertThat(Files.readAllLines(folder.resolve("my results/summary.csv"))).hasSize(3);
  }

  @Test
  void mapsItsClassesFromAnArchive() throws Exception {
    // Java 17 archives no class whose jar has a space in its path.
    Path launcher = Release.unpackIn(folder.resolve("plain")).launcher();
    Command run =
        Command.run(folder, Map.of("JAVA_OPTS", "-Xlog:class+load"), launcher, "--version");
    assertThat(run.out())
        .contains(
            "cli.Main source: shared objects file",
            "picocli.CommandLine source: shared objects file");
  }

  @Test
  void takesTheUsersCollectorAndKeepsJvmMessagesOffStandardOutput() throws Exception {
    Map<String, String> options =
        Map.of("JAVA_OPTS", "-XX:+UseSerialGC -Xmx64m -XX:+PrintCommandLineFlags");
    Command run = Command.run(folder, options, release.launcher(), "--version");
    assertThat(run.out())
        .isEqualToIgnoringNewLines(System.getProperty("release").replaceFirst("-", " "));
    assertThat(run.err()).contains("+UseSerialGC");
  }

  @Test
  void saysWhatSparkNeeds() throws Exception {
    Command run =
        new Command(
            folder,
            Map.of(),
            release.launcher(),
            "run",
            release.smallScenario(),
            "--spark",
            "local");
    assertThat(run.endsWith(2).err()).contains("SPARK_HOME");
  }

  @Test
  void noticesNameEveryLibrary() throws IOException {
    try (Stream<Path> files = Files.list(release.home().resolve("lib"))) {
      List<String> libraries =
          files
              .map(file -> file.getFileName().toString())
              .filter(
                  name -> name.endsWith(".jar") && !name.matches("(partisim|experiments|sim-).*"))
              .map(name -> "`" + name.replaceFirst("-\\d.*", "") + "`")
              .toList();
      assertThat(release.home().resolve("THIRD-PARTY.md")).content().contains(libraries);
    }
  }
}
