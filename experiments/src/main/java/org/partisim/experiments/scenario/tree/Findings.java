package org.partisim.experiments.scenario.tree;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The problems and notices gathered while reading, so that all are reported at once. */
public final class Findings {
  private static final int MOST_PROBLEMS = 50;

  private final Set<Problem> problems = new LinkedHashSet<>();

  /** The paths that each notice is about. Thousands of topics may share one. */
  private final Map<Notice, Set<String>> notices = new LinkedHashMap<>();

  private record Notice(String key, String message) {}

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

  /** Notes something about the key that ends {@code path}; the message continues the sentence. */
  public void notice(String path, String key, String message) {
    notices.computeIfAbsent(new Notice(key, message), first -> new LinkedHashSet<>()).add(path);
  }

  public void addNotices(Findings other) {
    other.notices.forEach(
        (notice, paths) -> paths.forEach(path -> notice(path, notice.key, notice.message)));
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

  public List<String> notices() {
    List<String> lines = new ArrayList<>();
    notices.forEach(
        (notice, paths) -> {
          String others = paths.size() > 1 ? " (and " + (paths.size() - 1) + " more like it)" : "";
          lines.add(paths.iterator().next() + others + " " + notice.message);
        });
    return List.copyOf(lines);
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
