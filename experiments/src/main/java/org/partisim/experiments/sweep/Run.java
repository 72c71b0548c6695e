package org.partisim.experiments.sweep;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.partisim.experiments.results.RunRows;
import org.partisim.experiments.scenario.Point;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.Scenario;

/**
 * One simulation of a sweep.
 *
 * @param point the point's index, from 0
 * @param replication from 1
 */
public record Run(int point, int replication) implements Serializable {
  /** Spreadsheets keep 15 digits of a number. */
  private static final long SEED_BOUND = 1_000_000_000_000_000L;

  /** A point's replications from {@code first} to {@code last}, both included. */
  public static List<Run> range(int point, int first, int last) {
    return IntStream.rangeClosed(first, last).mapToObj(i -> new Run(point, i)).toList();
  }

  /**
   * This run's seed. The point plays no part, so points share their random streams. The first
   * replication keeps the scenario's seed, so any run can be repeated alone by setting its seed.
   */
  public long seed(long scenarioSeed) {
    if (replication == 1) {
      return scenarioSeed;
    }
    long mixed =
        new SplittableRandom(new SplittableRandom(scenarioSeed).nextLong() + replication)
            .nextLong();
    return Math.floorMod(mixed, SEED_BOUND);
  }

  /** A simulator that throws gives a row with the error, so that the sweep goes on. */
  RunRows simulate(Point at, Function<Scenario, RunResult> simulator) {
    Scenario scenario = at.scenario().withSeed(seed(at.scenario().seed()));
    try {
      return RunRows.of(scenario, at.paths(), simulator.apply(scenario));
    } catch (IllegalArgumentException e) {
      return failure(at, Objects.requireNonNullElse(e.getMessage(), e.toString()));
    } catch (RuntimeException | AssertionError | StackOverflowError e) {
      StackTraceElement[] trace = e.getStackTrace();
      String where =
          trace.length == 0 ? "" : " at " + trace[0].getFileName() + ":" + trace[0].getLineNumber();
      return failure(at, "internal error: " + e + where);
    }
  }

  RunRows failure(Point at, String error) {
    return RunRows.failed(seed(at.scenario().seed()), error);
  }
}
