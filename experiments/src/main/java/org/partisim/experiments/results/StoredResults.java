package org.partisim.experiments.results;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import com.google.common.collect.PeekingIterator;
import com.google.common.io.Closer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.apache.commons.csv.CSVParser;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Study;

/** Reads the results of a study back from their folder, as this or an earlier release wrote it. */
public record StoredResults(Study study, Path folder) {
  /**
   * Opens a folder by itself.
   *
   * @throws BadInputException if it is not a result folder
   */
  public static StoredResults open(Path folder) throws IOException {
    manifest(folder);
    for (String name : List.of(ResultFile.SCENARIO_FILE, ResultFile.SUMMARY.fileName())) {
      if (!Files.isRegularFile(folder.resolve(name))) {
        throw new BadInputException(
            folder + " has no " + name + ", so it is not a folder that 'partisim run' wrote.");
      }
    }
    String scenario = folder.resolve(ResultFile.SCENARIO_FILE).toString();
    return new StoredResults(Study.load(scenario, List.of(), List.of()), folder);
  }

  /** Whether release 1.0.0 wrote it, which had no typed findings. */
  public boolean isOfFirstRelease() {
    try {
      return manifest(folder).format() == 1
          || (Files.exists(path(ResultFile.RUNS))
              && !Files.exists(folder.resolve(ResultFile.FINDINGS_FILE)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Manifest manifest(Path folder) throws IOException {
    return Manifest.read(folder.resolve(ResultFolder.STATE).resolve("run.manifest"));
  }

  /** Takes a point with its index in the study. */
  @FunctionalInterface
  public interface PointVisitor {
    void visit(int index, PointSummary point);
  }

  /** Streams the wanted points. Without {@code runs.csv}, each point's means count as one run. */
  public void forEachPoint(IntPredicate wanted, PointVisitor visitor) throws IOException {
    boolean hasRuns = Files.exists(path(ResultFile.RUNS));
    int replications = hasRuns ? study.replications() : 1;
    Path typed = folder.resolve(ResultFile.FINDINGS_FILE);
    try (Closer closer = Closer.create()) {
      Iterator<ResultRow> runs = rows(hasRuns ? ResultFile.RUNS : ResultFile.SUMMARY, closer);
      Map<ResultFile, PeekingIterator<ResultRow>> others = new EnumMap<>(ResultFile.class);
      for (ResultFile file : List.of(ResultFile.TOPICS, ResultFile.GROUPS, ResultFile.EVENTS)) {
        others.put(file, Iterators.peekingIterator(rows(file, closer)));
      }
      BufferedReader findings =
          closer.register(
              hasRuns && Files.exists(typed)
                  ? Files.newBufferedReader(typed)
                  : new BufferedReader(Reader.nullReader()));
      for (int index = 0; index < study.pointCount(); index++) {
        PointSummary point = null;
        for (int replication = 1; replication <= replications; replication++) {
          ResultRow run = runs.hasNext() ? runs.next() : null;
          if (run == null || (point != null && !point.swept().equals(run.key()))) {
            throw edited("its rows are not those of the scenario beside it");
          }
          point = point == null ? new PointSummary(run.key()) : point;
          Map<ResultFile, List<ResultRow>> own =
              Maps.toMap(others.keySet(), file -> take(requireNonNull(others.get(file)), run));
          String line = findings.readLine();
          if (wanted.test(index)) {
            point.add(RunRecord.of(run, file -> requireNonNull(own.get(file)), line));
          }
        }
        if (wanted.test(index)) {
          visitor.visit(index, requireNonNull(point));
        }
      }
    } catch (NumberFormatException e) {
      throw edited("a cell that held a number holds something else");
    }
  }

  private BadInputException edited(String sign) {
    return new BadInputException(
        folder + " has been edited or damaged: " + sign + ". Run its scenario.yaml again.");
  }

  /** The next rows, as far as they belong to a run. */
  private static List<ResultRow> take(PeekingIterator<ResultRow> rows, ResultRow run) {
    List<ResultRow> taken = new ArrayList<>();
    while (rows.hasNext()
        && requireNonNull(rows.peek()).text("replication").equals(run.text("replication"))
        && requireNonNull(rows.peek()).key().equals(run.key())) {
      taken.add(rows.next());
    }
    return taken;
  }

  private Iterator<ResultRow> rows(ResultFile file, Closer closer) throws IOException {
    return Files.exists(path(file))
        ? rows(closer.register(Csv.read(path(file))))
        : Collections.emptyIterator();
  }

  private Iterator<ResultRow> rows(CSVParser parser) {
    ResultRow.Header header =
        new ResultRow.Header(parser.getHeaderNames(), study.sweptPaths().size());
    return Iterators.transform(parser.iterator(), cells -> new ResultRow(cells, header));
  }

  /**
   * Streams the first replication of the given points, from a file whose rows are one line each.
   * The other lines aren't parsed, since a large sweep has millions of them.
   */
  public void forFirstRuns(
      ResultFile file, Collection<List<String>> points, Consumer<ResultRow> action)
      throws IOException {
    NavigableSet<String> starts = new TreeSet<>();
    points.forEach(swept -> starts.add(new Csv().texts(swept).number(1) + ","));
    StringBuilder kept = new StringBuilder();
    try (BufferedReader lines = Files.newBufferedReader(path(file))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String start = starts.floor(line);
        if (kept.isEmpty() || (start != null && line.startsWith(start))) {
          kept.append(line).append('\n');
        }
      }
    }
    try (CSVParser parser = Csv.read(kept.toString())) {
      rows(parser).forEachRemaining(action);
    }
  }

  /** Streams every row of a file. */
  public void forEachRow(ResultFile file, Consumer<ResultRow> action) throws IOException {
    try (Closer closer = Closer.create()) {
      rows(file, closer).forEachRemaining(action);
    }
  }

  private Path path(ResultFile file) {
    return folder.resolve(file.fileName());
  }
}
