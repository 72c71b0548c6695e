package org.partisim.experiments.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.partisim.experiments.cli.Invocation;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** The outcome of {@code partisim import}. */
record Imported(int status, String out, String err) {
  static Imported with(Object... args) {
    Invocation run = Invocation.of(Stream.concat(Stream.of("import"), Stream.of(args)).toArray());
    return new Imported(run.status(), run.out(), run.err());
  }

  /** Imports these texts, each saved under a name that doesn't say what it is. */
  static Imported importing(Path folder, String... texts) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String text : texts) {
      files.add(Files.writeString(folder.resolve("file" + (files.size() + 1)), text));
    }
    return with(files.toArray());
  }

  /** The scenario that it printed, from the start of its traffic. */
  Scenario scenario() {
    assertThat(status).as(err).isZero();
    return Study.parse("imported", out, List.of("start=0s")).point(0).scenario();
  }

  TopicSpec topic(String name) {
    return scenario().topics().stream()
        .filter(topic -> topic.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** Its output with the comments' line breaks undone. */
  String notes() {
    return out.replace("\n#     ", " ");
  }
}
