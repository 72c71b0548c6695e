package org.partisim.experiments.results;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.partisim.experiments.scenario.Goal;

/** Whether every point of a finished sweep ran, and whether each met every goal. */
public record Verdict(int failedPoints, String firstError, boolean goalsMet) {
  public static Verdict read(List<Goal> goals, Path folder) throws IOException {
    int failedPoints = 0;
    String firstError = "";
    boolean goalsMet = true;
    try (CSVParser summary = Csv.read(folder.resolve(ResultFile.SUMMARY.fileName()))) {
      for (CSVRecord row : summary) {
        if (!row.get("error").isEmpty() && failedPoints++ == 0) {
          firstError = Csv.plain(row.get("error"));
        }
        goalsMet &= goals.stream().allMatch(goal -> goal.isMet(Csv.parse(row.get(goal.column()))));
      }
    }
    return new Verdict(failedPoints, firstError, goalsMet);
  }
}
