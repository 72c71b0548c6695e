package org.partisim.experiments.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.report.Report;
import org.partisim.experiments.results.ResultFile;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.sweep.Executor;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description = "Simulate every point of a scenario and write a result folder.",
    footer = "%nIf it is interrupted, the same command carries on from the last finished run.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class RunCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private StudyOptions options;
  @Mixin private ExecutorOptions where;

  @Mixin private FormatOption format;

  @Option(names = "--fresh", description = "Simulate again even if matching runs are saved.")
  private boolean fresh;

  @Option(
      names = "--chart",
      converter = PngFile.class,
      paramLabel = "FILE",
      description = "Also draw the headline metrics as a PNG image.")
  private @Nullable Path chart;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    Study study = options.load();
    Path folder = options.folder(study);
    Report report;
    try (Executor executor = where.open()) {
      report = where.run(executor, study, folder, fresh, err);
    }
    format.print(report.answer(), () -> report.data(folder), out);
    if (chart != null) {
      report.writeChart(Main.withFolder(chart));
    }
    err.println("Results are in " + folder + "; open " + folder.resolve(ResultFile.REPORT_FILE));
    return report.succeeds() ? Main.DONE : Main.NOT_MET;
  }
}
