package org.partisim.experiments.cli;

import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.sweep.LocalExecutor;
import picocli.CommandLine.Option;

/** The {@code --threads} option. */
final class ThreadsOption {
  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Runs at once. Default: one per core. Results don't depend on it.")
  private int threads = Runtime.getRuntime().availableProcessors();

  int count() {
    if (threads < 1) {
      throw new BadInputException("--threads: expected 1 or more, found " + threads);
    }
    return threads;
  }

  LocalExecutor executor() {
    return new LocalExecutor(count());
  }
}
