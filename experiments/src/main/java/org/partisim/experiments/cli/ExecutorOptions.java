package org.partisim.experiments.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.report.Report;
import org.partisim.experiments.results.ResultFile;
import org.partisim.experiments.results.StoredResults;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.sweep.Executor;
import org.partisim.experiments.sweep.SweepRunner;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where runs are simulated: {@code --threads} or {@code --spark}. */
final class ExecutorOptions {
  @Mixin private ThreadsOption threads = new ThreadsOption();

  @Option(
      names = "--spark",
      paramLabel = "MASTER",
      description = "Simulate on Apache Spark, such as spark://host:7077.")
  private @Nullable String master;

  boolean isLocal() {
    return master == null;
  }

  Executor open() {
    return master == null ? threads.executor() : Executor.spark(master);
  }

  /** Simulates a study into its folder, page included, unless that is up to date. */
  Report run(Executor executor, Study study, Path folder, boolean fresh, PrintWriter err)
      throws IOException {
    List<Report> written = new ArrayList<>();
    try (ProgressBar progress = new ProgressBar(err)) {
      SweepRunner sweep = new SweepRunner(study, progress, progress::say);
      if (isLocal()) {
        sweep.checkMemory();
      }
      sweep.run(
          executor,
          folder,
          fresh,
          drafts -> {
            written.add(new Report(new StoredResults(study, drafts)));
            written.get(0).writePage(drafts.resolve(ResultFile.REPORT_FILE));
          });
    }
    return written.isEmpty() ? new Report(new StoredResults(study, folder)) : written.get(0);
  }
}
