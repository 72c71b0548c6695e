package org.partisim.experiments.scenario.tree;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** The problems and notices gathered while reading, so that all are reported at once. */
public final class Findings {
  private static final int MOST_PROBLEMS = 50;

  private final Set<Problem> problems = new LinkedHashSet<>();
  private final Set<String> notices = new LinkedHashSet<>();

  /** Something wrong at a line and key. */
  public record Problem(Origin origin, int line, String path, String message) {
    public String place() {
      return origin.at(line) + (path.isEmpty() ? "" : ": " + path);
    }

    public Problem withMessage(String message) {
      return new Problem(origin, line, path, message);
    }
  }

  public Invalid add(Problem problem) {
    if (!isFull()) {
      problems.add(problem);
    }
    return new Invalid();
  }

  public void notice(String notice) {
    notices.add(notice);
  }

  /** Runs a reading or check, and says whether it got to its end. */
  public static boolean attempt(Runnable check) {
    try {
      check.run();
      return true;
    } catch (Invalid e) {
      return false;
    }
  }

  /** Whether there are so many problems that looking for more helps nobody. */
  public boolean isFull() {
    return problems.size() >= MOST_PROBLEMS;
  }

  public Collection<Problem> problems() {
    return problems;
  }

  public Collection<String> notices() {
    return notices;
  }

  /** The problems, one a line, in file order. */
  public String report() {
    String lines =
        problems.stream()
            .sorted(Comparator.comparingInt(Problem::line))
            .map(
                problem ->
                    (problem.place().isEmpty() ? "" : problem.place() + ": ") + problem.message)
            .collect(Collectors.joining("\n"));
    return isFull() ? lines + "\nStopped after " + MOST_PROBLEMS + " problems." : lines;
  }
}
