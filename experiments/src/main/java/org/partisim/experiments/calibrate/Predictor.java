package org.partisim.experiments.calibrate;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.UncheckedExecutionException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.Scenario;

/** Runs scenarios in parallel, each distinct one once. */
public final class Predictor implements AutoCloseable {
  private final Function<Scenario, RunResult> simulator;
  private final ExecutorService threads;
  private final Map<Scenario, Future<Map<Metric, Double>>> results = new HashMap<>();

  public Predictor(Function<Scenario, RunResult> simulator, int threadCount) {
    this.simulator = simulator;
    threads =
        Executors.newFixedThreadPool(
            threadCount, new ThreadFactoryBuilder().setDaemon(true).build());
  }

  /** Starts the runs; the supplier waits for the metric's mean over those that have it, or NaN. */
  DoubleSupplier predict(List<Scenario> runs, Metric metric) {
    List<Future<Map<Metric, Double>>> started =
        runs.stream()
            .map(
                run ->
                    results.computeIfAbsent(
                        run, unused -> threads.submit(() -> simulator.apply(run).metrics())))
            .toList();
    return () ->
        started.stream()
            .map(run -> await(run).get(metric))
            .filter(Objects::nonNull)
            .mapToDouble(Double::doubleValue)
            .average()
            .orElse(Double.NaN);
  }

  private static Map<Metric, Double> await(Future<Map<Metric, Double>> run) {
    try {
      return requireNonNull(Futures.getUnchecked(run));
    } catch (UncheckedExecutionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw e;
    }
  }

  /** How many runs have been started. */
  int runCount() {
    return results.size();
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
