package org.partisim.experiments.cli;

import static java.util.Objects.requireNonNull;

import java.util.List;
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
  private static final int WIDTH = 100;

  @Spec private @Nullable CommandSpec spec;

  @Override
  public void run() {
    List<String> names = BundledStudies.names();
    int indent = names.stream().mapToInt(String::length).max().orElse(0) + 2;
    Help.TextTable table =
        Help.TextTable.forColumns(
            Help.defaultColorScheme(Help.Ansi.OFF),
            new Help.Column(indent, 0, Help.Column.Overflow.SPAN),
            new Help.Column(WIDTH - indent, 0, Help.Column.Overflow.WRAP));
    table.indentWrappedLines = 0;
    for (String name : names) {
      table.addRowValues(
          name, Study.parse(name, BundledStudies.text(name), List.of()).description());
    }
    requireNonNull(spec).commandLine().getOut().print(table);
  }
}
