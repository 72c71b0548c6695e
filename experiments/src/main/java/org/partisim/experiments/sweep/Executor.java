package org.partisim.experiments.sweep;

import java.util.List;
import java.util.ServiceLoader;
import java.util.function.BiConsumer;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Study;

/** Somewhere to simulate runs. Any executor gives the same bytes for the same run. */
public interface Executor extends AutoCloseable {
  /**
   * Simulates each run, as {@link LocalExecutor} does, and returns when all are done.
   *
   * @param studies whose points are numbered through, from the first study to the last
   * @param runs the largest first, which is the best order to start them in
   * @param finished takes each result as soon as it is ready, in any order and on any thread. It
   *     ignores a repeat. If it throws, the sweep stops and the exception is passed on.
   */
  void execute(List<Study> studies, List<Run> runs, BiConsumer<Run, byte[]> finished);

  /** Gives up whatever it holds between calls. */
  @Override
  default void close() {}

  /** The service that module {@code sim-spark} provides. */
  interface Provider {
    /** An executor on the cluster at {@code master}. It connects when asked to execute. */
    Executor on(String master);
  }

  /**
   * The executor for {@code --spark MASTER}.
   *
   * @throws BadInputException if Spark support isn't on the class path
   */
  static Executor spark(String master) {
    return ServiceLoader.load(Provider.class)
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "--spark needs the sim-spark module and Spark on the class path. Use ./partisim in a checkout, or spark-submit; see docs/spark.md."))
        .on(master);
  }
}
