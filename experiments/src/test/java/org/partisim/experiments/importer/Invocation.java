package org.partisim.experiments.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.partisim.experiments.cli.Main;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** The outcome of a command line, run in this JVM. */
public record Invocation(int status, String out, String err) {
  public static Invocation of(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.execute(
            new PrintWriter(out),
            new PrintWriter(err),
            Stream.of(args).map(Object::toString).toArray(String[]::new));
    return new Invocation(status, out.toString(), err.toString());
  }

  /** Imports these texts, each saved under a name that doesn't say what it is. */
  static Invocation importing(Path folder, String... texts) throws IOException {
    List<Object> args = new ArrayList<>(List.of("import"));
    for (String text : texts) {
      args.add(Files.writeString(folder.resolve("file" + args.size()), text));
    }
    return of(args.toArray());
  }

  /** The scenario that it printed. */
  Scenario scenario() {
    assertThat(status).as(err).isZero();
    return Study.parse("imported", out, List.of()).point(0).scenario();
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
