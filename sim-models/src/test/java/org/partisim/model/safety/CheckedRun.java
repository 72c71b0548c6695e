package org.partisim.model.safety;

import static org.partisim.core.Time.MILLISECOND;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.partisim.core.Time;
import org.partisim.model.Simulator;
import org.partisim.model.analysis.Cluster;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Scenario;

/** Runs a scenario under checkers. A failure names the seed, the time and the events. */
public final class CheckedRun {
  private static final long STEP = 100 * MILLISECOND;

  private CheckedRun() {}

  /** The checkers for what Kafka promises under a schedule. */
  public static List<Checker> promisesOf(RandomSchedule schedule) {
    List<Checker> checkers =
        new ArrayList<>(
            List.of(new OneLeaderPerEpoch(), new FullRecovery(), new RecordsConserved()));
    if (schedule.keepsCommittedRecords()) {
      checkers.add(new HighWatermarkWithinIsr());
    }
    if (schedule.keepsAcknowledgedRecords()) {
      checkers.add(new NothingAcknowledgedIsLost());
    }
    return checkers;
  }

  public static RunResult run(Scenario scenario, List<Checker> checkers) {
    Simulator simulator = new Simulator(scenario);
    Cluster running = simulator.cluster();
    try {
      checkers.forEach(checker -> checker.check(running));
      while (running.now() < scenario.durationNanos()) {
        running.simulation().runUntil(Math.min(scenario.durationNanos(), running.now() + STEP));
        checkers.forEach(checker -> checker.check(running));
      }
      RunResult result = simulator.finish();
      checkers.forEach(checker -> checker.finish(simulator, result));
      return result;
    } catch (AssertionError | RuntimeException failure) {
      throw new AssertionError(
          "seed "
              + scenario.seed()
              + " at "
              + Time.toSeconds(running.now())
              + " s: "
              + failure
              + "\n"
              + describe(scenario),
          failure);
    }
  }

  private static String describe(Scenario scenario) {
    ClusterSpec cluster = scenario.cluster();
    return String.format(
        Locale.ROOT,
        "%s %s, %d brokers, %d controllers, %d zones, %s%n%s",
        cluster.metadata(),
        cluster.kafka(),
        cluster.brokers(),
        cluster.controllers(),
        cluster.zones(),
        cluster.config().values(),
        scenario.events().stream()
            .map(
                event ->
                    String.format(
                        Locale.ROOT,
                        "%.3f s %s %s",
                        Time.toSeconds(event.atNanos()),
                        event.name(),
                        event.target()))
            .collect(Collectors.joining("; ")));
  }
}
