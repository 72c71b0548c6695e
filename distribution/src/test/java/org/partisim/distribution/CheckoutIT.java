package org.partisim.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher at the project's root, on a copy of the sources that has never been built. */
@DisabledOnOs(OS.WINDOWS)
class CheckoutIT {
  private static final String BUILDING = "Building Partisim";

  @TempDir Path folder;

  @Test
  void buildsOnceForConcurrentCallersAndAgainAfterAnEdit() throws Exception {
    Path checkout = folder.resolve("my checkout");
    copySources(Release.PROJECT, checkout);
    Path launcher = Files.createSymbolicLink(folder.resolve("link"), checkout.resolve("partisim"));

    try (Command first = new Command(folder, Map.of(), launcher, "--version");
        Command second = new Command(folder, Map.of(), launcher, "--version")) {
      assertThat(first.endsWith(0).out())
          .startsWith("partisim ")
          .isEqualTo(second.endsWith(0).out());
      assertThat(first.err() + second.err()).containsOnlyOnce(BUILDING);
    }
    assertThat(Command.run(folder, Map.of(), launcher, "--version").err()).isEmpty();
    assertThat(checkout.resolve("sim-spark/target")).doesNotExist();

    Files.writeString(checkout.resolve("sim-core/src/main/java/Broken.java"), "not Java");
    Command broken = new Command(folder, Map.of(), launcher, "--version").endsWith(3);
    assertThat(broken.err()).contains(BUILDING, "Broken.java");
    assertThat(broken.out()).isEmpty();
  }

  private static void copySources(Path from, Path to) throws IOException {
    Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES);
    if (Files.isDirectory(from)) {
      try (Stream<Path> children = Files.list(from)) {
        for (Path child : children.toList()) {
          String name = child.getFileName().toString();
          if (!name.equals("target") && !name.equals(".git")) {
            copySources(child, to.resolve(name));
          }
        }
      }
    }
  }
}
