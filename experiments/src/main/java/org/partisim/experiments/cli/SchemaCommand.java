package org.partisim.experiments.cli;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.ScenarioSchema;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "schema", description = "Print the JSON Schema of scenario files, for editors.")
final class SchemaCommand implements Runnable {
  @Spec private @Nullable CommandSpec spec;

  @Override
  public void run() {
    requireNonNull(spec).commandLine().getOut().print(ScenarioSchema.json());
  }
}
