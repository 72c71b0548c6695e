package org.partisim.experiments.cli;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.BundledStudies;
import org.partisim.experiments.scenario.Study;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "studies",
    description = "List the bundled studies, which run and init take by name.")
final class StudiesCommand implements Runnable {
  @Spec private @Nullable CommandSpec spec;

  @Override
  public void run() {
    Map<String, String> descriptions = new LinkedHashMap<>();
    for (String name : BundledStudies.names()) {
      descriptions.put(name, Study.parse(name, BundledStudies.text(name), List.of()).description());
    }
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    out.print(new Help(spec, Help.defaultColorScheme(Help.Ansi.OFF)).createTextTable(descriptions));
    out.flush();
  }
}
