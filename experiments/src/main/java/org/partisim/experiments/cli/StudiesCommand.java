package org.partisim.experiments.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.BundledStudies;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "studies",
    description = "List the bundled studies, which run and init take by name.")
final class StudiesCommand implements Runnable {

  @Spec private @Nullable CommandSpec spec;

  @Override
  public void run() {
    List<String> names = BundledStudies.names();
    int indent = names.stream().mapToInt(String::length).max().orElse(0) + 2;
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    for (String name : names) {
      String description = Study.parse(name, BundledStudies.text(name), List.of()).description();
      Words.paragraph(Strings.padEnd(name, indent, ' '), description).forEach(out::println);
    }
  }
}
