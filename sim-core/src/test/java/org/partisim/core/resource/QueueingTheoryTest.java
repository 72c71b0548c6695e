package org.partisim.core.resource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.MILLISECOND;

import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.core.RandomStream;
import org.partisim.core.Simulation;

/** Mean times in system under Poisson arrivals, against the textbook formulas. */
class QueueingTheoryTest {
  private static final double SERVICE = MILLISECOND;
  private static final int JOBS = 400_000;

  private final Simulation simulation = new Simulation(7);
  private final RandomStream random = simulation.random("jobs");

  /** {@code job} books one job now and returns when it ends. */
  private double meanTime(double arrivalsPerService, LongSupplier job) {
    double total = 0;
    for (int i = 0; i < JOBS; i++) {
      simulation.runUntil(
          simulation.now() + (long) (random.exponential() * SERVICE / arrivalsPerService));
      total += job.getAsLong() - simulation.now();
    }
    return total / JOBS / SERVICE;
  }

  private long exponentialService() {
    return (long) (random.exponential() * SERVICE);
  }

  private static double erlangC(int servers, double load) {
    double blocking = 1;
    for (int n = 1; n <= servers; n++) {
      blocking = load * blocking / (n + load * blocking);
    }
    return servers * blocking / (servers - load * (1 - blocking));
  }

  @ParameterizedTest
  @CsvSource({"1, 0.3", "1, 0.7", "2, 1.5", "8, 6.4"})
  void serversMatchMmc(int count, double load) {
    Servers servers = new Servers(simulation, count);
    double time = meanTime(load, () -> servers.reserve(simulation.now(), exponentialService()));
    assertThat(time).isCloseTo(1 + erlangC(count, load) / (count - load), withinPercentage(3));
    assertThat(servers.busyNanos() / simulation.now()).isCloseTo(load / count, withinPercentage(1));
  }

  @Test
  void threadsOnSpareCoresMatchMmc() {
    ThreadPool pool = new ThreadPool(simulation, new Cpu(new Cores(simulation, 1000)), 3);
    double time = meanTime(2, () -> pool.run(simulation.now(), exponentialService()));
    assertThat(time).isCloseTo(1 + erlangC(3, 2), withinPercentage(3));
  }

  @Test
  void spareThreadsOnFewCoresMatchMmc() {
    ThreadPool pool = new ThreadPool(simulation, new Cpu(new Cores(simulation, 2)), 1000);
    double time = meanTime(1.4, () -> pool.run(simulation.now(), exponentialService()));
    assertThat(time).isCloseTo(1 + erlangC(2, 1.4) / 0.6, withinPercentage(3));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.4, 0.8})
  void linkMatchesMd1(double load) {
    Link link = new Link(simulation, 1e6);
    double time = meanTime(load, () -> link.transfer(simulation.now(), 1000));
    assertThat(time).isCloseTo(1 + load / (2 * (1 - load)), withinPercentage(3));
  }

  @Test
  void diskReadsMatchMd1() {
    Disk disk = new Disk(simulation, 1e6, 1e6, 1e6, 0, 0);
    double time = meanTime(0.6, () -> simulation.now() + disk.read(1000, 1));
    assertThat(time).isCloseTo(1 + 0.6 / 0.8, withinPercentage(3));
  }
}
