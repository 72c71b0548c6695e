package org.partisim.model.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.SECOND;

import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.result.Metric;

class BusiestStretchTest {
  private static final long HOUR = 3600 * SECOND;

  private static Scenario minuteOf(Rate... rates) {
    return Scenario.of(Traffic.CLUSTER, TopicSpec.of("t", 3, 3))
        .withProducers(
            IntStream.range(0, rates.length)
                .mapToObj(i -> ProducerSpec.of("p" + i, "t", rates[i], 1000))
                .toList());
  }

  /** A rate for each hour. */
  private static Rate hourly(boolean ramp, double... rates) {
    return new Rate.Curve(
        IntStream.range(0, rates.length).mapToObj(i -> new Rate.Point(i * HOUR, rates[i])).toList(),
        ramp);
  }

  private static double sum(Scenario scenario, ToDoubleFunction<Rate> figure) {
    return scenario.producers().stream().map(ProducerSpec::rate).mapToDouble(figure).sum();
  }

  private static double simulated(Scenario scenario) {
    return sum(scenario, rate -> rate.meanPerSecond(10 * SECOND, 60 * SECOND));
  }

  private static double longRun(Scenario scenario) {
    return sum(scenario, rate -> rate.longRunPerSecond(10 * SECOND, 60 * SECOND));
  }

  @Test
  void aDayIsSimulatedAtItsPeakAndBilledAtItsMean() {
    Scenario day =
        BusiestStretch.atBusiest(minuteOf(new Rate.Cycle(100, 900, 24 * HOUR, 14 * HOUR)));
    assertThat(simulated(day)).isCloseTo(900, within(0.01));
    assertThat(longRun(day)).isEqualTo(500);
    assertThat(Simulator.run(day).get(Metric.OFFERED_RECORDS_PER_S))
        .isCloseTo(900, withinPercentage(2));
  }

  @ParameterizedTest
  @CsvSource({"false, 250", "true, 300"})
  void soIsATable(boolean ramp, double mean) {
    Scenario table = BusiestStretch.atBusiest(minuteOf(hourly(ramp, 100, 100, 700, 100)));
    assertThat(simulated(table)).isCloseTo(700, withinPercentage(0.5));
    assertThat(longRun(table)).isCloseTo(mean, within(1e-6));
  }

  @Test
  void shapesShareOneClock() {
    Scenario both =
        BusiestStretch.atBusiest(minuteOf(hourly(false, 9, 1, 6, 1), hourly(false, 1, 9, 6, 1)));
    assertThat(simulated(both)).isCloseTo(12, within(1e-6));
  }

  @Test
  void aShapeThatTheRunCoversStaysWhereItIs() {
    Scenario brief = minuteOf(new Rate.Cycle(100, 900, 30 * SECOND, 0));
    assertThat(BusiestStretch.atBusiest(brief)).isEqualTo(brief);
  }

  @Test
  void theUserCanChooseAnotherStretch() {
    Scenario night = BusiestStretch.startingAt(minuteOf(hourly(false, 100, 200, 700, 0)), HOUR);
    assertThat(simulated(night)).isCloseTo(200, within(1e-6));
    assertThat(longRun(night)).isCloseTo(250, within(1e-6));
  }

  @Property(seed = "1", tries = 50)
  void noStretchOfARandomTableIsBusier(@ForAll long seed, @ForAll boolean ramp) {
    SplittableRandom random = new SplittableRandom(seed);
    Rate table =
        new Rate.Curve(
            IntStream.range(0, 40)
                .mapToObj(i -> new Rate.Point(20 * SECOND * i, random.nextDouble(1000)))
                .toList(),
            ramp);
    double found = simulated(BusiestStretch.atBusiest(minuteOf(table)));
    for (long start = 0; start < 800; start++) {
      long from = start * SECOND;
      double mean =
          IntStream.range(0, 500)
              .mapToDouble(i -> table.perSecondAt(from + (2L * i + 1) * SECOND / 20))
              .average()
              .orElseThrow();
      assertThat(mean).isLessThan(found * 1.002);
    }
  }
}
