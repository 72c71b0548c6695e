package org.partisim.experiments.results;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Streams a study's runs into the CSV files and {@code findings.jsonl}, a point at a time. */
public final class ResultWriter implements Closeable {
  private final Closer closer = Closer.create();
  private final Map<ResultFile, Writer> tables = new EnumMap<>(ResultFile.class);
  private final Writer findings;

  public ResultWriter(Path folder, List<String> sweptPaths) throws IOException {
    findings = closer.register(Files.newBufferedWriter(folder.resolve(ResultFile.FINDINGS_FILE)));
    for (ResultFile file : ResultFile.values()) {
      tables.put(file, closer.register(Files.newBufferedWriter(folder.resolve(file.fileName()))));
      table(file).write(file.header(sweptPaths));
    }
  }

  private Writer table(ResultFile file) {
    return requireNonNull(tables.get(file));
  }

  /** Adds the next point, whose runs are given in order. */
  public PointSummary add(List<String> swept, Iterable<RunRows> runs) throws IOException {
    PointSummary summary = new PointSummary(swept);
    for (RunRows run : runs) {
      summary.add(run);
      String start = new Csv().texts(swept).number(summary.replications()) + ",";
      for (Map.Entry<ResultFile, List<String>> file : run.rows().entrySet()) {
        for (String row : file.getValue()) {
          table(file.getKey()).append(start).append(row);
        }
      }
      findings.append(run.findings()).append('\n');
    }
    table(ResultFile.SUMMARY).write(summary.row());
    table(ResultFile.COST).write(summary.costRows());
    return summary;
  }

  @Override
  public void close() throws IOException {
    closer.close();
  }
}
