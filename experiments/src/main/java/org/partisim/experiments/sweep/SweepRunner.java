package org.partisim.experiments.sweep;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.partisim.experiments.results.ResultFile;
import org.partisim.experiments.results.ResultFolder;
import org.partisim.experiments.results.ResultWriter;
import org.partisim.experiments.results.RunRows;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Study;

/** Every run of a study, from the scenario to its result folder. */
public final class SweepRunner {

  /** A hundred bytes or so are held for each. */
  private static final int MOST_RUNS = 1_000_000;

  private final Study study;
  private final double[] neededMebibytes;
  private final Progress progress;
  private final Consumer<String> tell;

  /**
   * Sizes every point.
   *
   * @param tell takes what the user should hear
   * @throws BadInputException if there are too many runs
   */
  public SweepRunner(Study study, Progress progress, Consumer<String> tell) {
    long runs = (long) study.pointCount() * study.replications();
    if (runs > MOST_RUNS) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "%s: its points and replications make %,d runs, and the limit is %,d.",
              study.name(),
              runs,
              MOST_RUNS));
    }
    this.study = study;
    this.progress = progress;
    this.tell = tell;
    neededMebibytes = new double[study.pointCount()];
    Arrays.setAll(neededMebibytes, i -> Memory.neededMebibytes(study.point(i).scenario()));
  }

  /**
   * Refuses a sweep whose largest run wouldn't fit in this JVM.
   *
   * @throws BadInputException saying how much it needs
   */
  public void checkMemory() {
    double largest = Arrays.stream(neededMebibytes).max().orElse(0);
    if (largest > Memory.heapMebibytes()) {
      String subject = study.pointCount() == 1 ? "This run " : "The largest run ";
      throw new BadInputException(subject + Memory.tooLarge(largest) + ".");
    }
  }

  /**
   * Simulates what isn't saved yet, and writes the folder.
   *
   * @param fresh whether to simulate everything, saved or not
   * @param report adds {@link ResultFile#REPORT_FILE} to the other files
   */
  public void run(Executor executor, Path out, boolean fresh, ResultFolder.Draft report)
      throws IOException {
    String yaml = study.toYaml();
    List<String> files =
        new ArrayList<>(
            List.of(ResultFile.SCENARIO_FILE, ResultFile.REPORT_FILE, ResultFile.FINDINGS_FILE));
    Arrays.stream(ResultFile.values()).map(ResultFile::fileName).forEach(files::add);
    try (ResultFolder folder =
        new ResultFolder(out, new ResultFolder.Contents("run", study.name(), yaml, files), tell)) {
      if (fresh) {
        Files.deleteIfExists(folder.journal());
      } else if (folder.isCurrent()) {
        tell.accept(
            "Scenario and program are unchanged, so these are the saved results; --fresh simulates again.");
        return;
      }
      List<Integer> failedPoints = new ArrayList<>();
      try (Journal journal = new Journal(folder.journal())) {
        simulateMissing(executor, journal);
        folder.publish(
            drafts -> {
              Files.writeString(drafts.resolve(ResultFile.SCENARIO_FILE), yaml);
              failedPoints.addAll(writeTables(journal, drafts));
              report.writeTo(drafts);
            });
      } catch (IOException | UncheckedIOException e) {
        String reason = Throwables.getRootCause(e).getMessage();
        throw new IOException(
            "cannot write to "
                + out
                + ": "
                + reason
                + ". Finished runs are saved, so the same command will carry on.",
            e);
      }
      if (failedPoints.isEmpty()) {
        folder.markComplete();
      }
    }
  }

  private void simulateMissing(Executor executor, Journal journal) {
    List<Run> missing = new ArrayList<>();
    for (int point = 0; point < study.pointCount(); point++) {
      missing.addAll(Run.range(point, 1, study.replications()));
    }
    int total = missing.size();
    if (missing.removeIf(journal::has)) {
      tell.accept("Carrying on: " + journal.size() + " of " + total + " runs are already saved.");
    }
    // Size is a fair guess at running time, and a long run that starts last leaves cores idle.
    missing.sort(Comparator.comparingDouble(run -> -neededMebibytes[run.point()]));
    if (!missing.isEmpty()) {
      progress.update(journal.size(), total);
      executor.execute(
          List.of(study),
          missing,
          (run, rows) -> {
            journal.save(run, rows);
            progress.update(journal.size(), total);
          });
    }
  }

  /** Streams the saved runs into the CSV files, and returns the points with a failed run. */
  private List<Integer> writeTables(Journal journal, Path folder) throws IOException {
    List<Integer> failedPoints = new ArrayList<>();
    try (ResultWriter writer = new ResultWriter(folder, study.sweptPaths())) {
      for (int point = 0; point < study.pointCount(); point++) {
        List<RunRows> runs =
            Lists.transform(Run.range(point, 1, study.replications()), journal::read);
        if (!writer.add(study.values(point), runs).error().isEmpty()) {
          failedPoints.add(point);
        }
      }
    }
    return failedPoints;
  }
}
