package org.partisim.experiments.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.report.Answer;
import org.partisim.experiments.report.ChartImage;
import org.partisim.experiments.report.Report;
import org.partisim.experiments.results.Verdict;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.sweep.Executor;
import org.partisim.experiments.sweep.Sweep;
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
  @Mixin private ThreadsOption threads;

  @Option(
      names = "--spark",
      paramLabel = "MASTER",
      description = "Simulate on Apache Spark, such as spark://host:7077.")
  private @Nullable String master;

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
    Executor executor = master == null ? threads.executor() : Executor.spark(master);
    Study study = options.load();
    Path folder = options.folder(study);
    try (ProgressBar progress = new ProgressBar(err)) {
      Sweep sweep = new Sweep(study, progress, progress::say);
      if (master == null) {
        sweep.checkMemory();
      }
      sweep.run(executor, folder, fresh, drafts -> Report.write(study, drafts));
    }
    Answer.print(study, folder, out);
    if (chart != null) {
      ChartImage.write(study, folder, Main.withFolder(chart));
    }
    Verdict verdict = Verdict.read(study.goals(), folder);
    if (verdict.failedPoints() > 0) {
      err.println(
          verdict.failedPoints()
              + " of "
              + study.pointCount()
              + " points failed: "
              + verdict.firstError());
    }
    err.println("Results are in " + folder + "; open " + folder.resolve(Sweep.REPORT_FILE));
    return verdict.failedPoints() == 0 && verdict.goalsMet() ? Main.DONE : Main.NOT_MET;
  }
}
