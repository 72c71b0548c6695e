package org.partisim.experiments.cli;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.BundledStudies;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "init",
    description = "Print a commented scenario to start from: partisim init > my-cluster.yaml")
final class InitCommand implements Runnable {
  @Spec private @Nullable CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "STUDY",
      description = "A bundled study to print instead.")
  private @Nullable String study;

  @Override
  public void run() {
    String text = study == null ? BundledStudies.starter() : BundledStudies.text(study);
    requireNonNull(spec).commandLine().getOut().print(text);
  }
}
