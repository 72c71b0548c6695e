package org.partisim.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RandomStreamTest {
  private static final int DRAWS = 400_000;

  private final RandomStream random = new Simulation(7).random("test");

  @Test
  void streamsDependOnSeedAndNameOnly() {
    long first = random.nextLong();
    assertThat(new Simulation(7).random("test").nextLong()).isEqualTo(first);
    assertThat(new Simulation(8).random("test").nextLong()).isNotEqualTo(first);
    // These two names have the same String.hashCode.
    assertThat(new Simulation(7).random("Aa").nextLong())
        .isNotEqualTo(new Simulation(7).random("BB").nextLong());
  }

  @Test
  void splitAndRestartIgnoreWhatCameBefore() {
    long expected = random.split(5).nextLong();
    random.nextLong();
    random.restart(4);
    assertThat(random.split(5).nextLong()).isEqualTo(expected);
    random.restart(5);
    assertThat(random.nextLong()).isEqualTo(expected);
  }

  @Test
  void firstDrawsOfNeighbouringKeysAreUniform() {
    long[] key = {0};
    assertFits(() -> random.split(key[0]++).nextDouble(), x -> x, 0, 1);
  }

  @Test
  void boundedDrawsAreUniform() {
    assertFits(() -> random.nextInt(37), x -> (Math.floor(x) + 1) / 37, 0, 36);
    long bound = Long.MAX_VALUE / 3 * 2;
    assertFits(() -> (double) random.nextLong(bound) / bound, x -> x, 0, 1);
  }

  @Test
  void exponentialFitsIncludingItsTail() {
    assertFits(random::exponential, new ExponentialDistribution(1)::cumulativeProbability, 0, 10);
  }

  @Test
  void gaussianFits() {
    assertFits(random::gaussian, new NormalDistribution()::cumulativeProbability, -4, 4);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.02, 1, 9.99, 10, 37.5, 128, 5e4, 1e9})
  void poissonFits(double mean) {
    var truth = new PoissonDistribution(mean);
    double reach = 4 * Math.sqrt(mean) + 2;
    assertFits(
        () -> random.poisson(mean),
        x -> truth.cumulativeProbability((int) x),
        Math.max(0, mean - reach),
        mean + reach);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 0.3",
    "16, 0.5",
    "17, 0.5",
    "20, 0.5",
    "40, 0.9",
    "300, 0.4",
    "1000, 0.01",
    "1000000000, 3e-9",
    "1000000000, 0.25"
  })
  void binomialFits(int trials, double probability) {
    var truth = new BinomialDistribution(trials, probability);
    double mean = trials * probability;
    double reach = 4 * Math.sqrt(truth.getNumericalVariance()) + 1;
    assertFits(
        () -> random.binomial(trials, probability),
        x -> truth.cumulativeProbability((int) x),
        Math.max(0, mean - reach),
        mean + reach);
  }

  @Test
  void certainCountsAreExact() {
    assertThat(random.poisson(0)).isZero();
    assertThat(random.binomial(0, 0.3)).isZero();
    assertThat(random.binomial(1000, 0)).isZero();
    assertThat(random.binomial(1000, 1)).isEqualTo(1000);
  }

  @Test
  void shuffleGivesEveryOrderEqually() {
    DoubleSupplier order =
        () -> {
          int[] values = {0, 1, 2};
          random.shuffle(values);
          return 2 * values[0] + (values[1] < values[2] ? 0 : 1);
        };
    assertFits(order, x -> (Math.floor(x) + 1) / 6, 0, 5);
  }

  @Test
  void logarithmsAgreeWithTheJdk() {
    for (int i = 0; i < 10_000; i++) {
      double x = Math.scalb(random.between(1, 2), random.nextInt(120) - 60);
      assertThat(Logarithms.log(x) / Math.log(x)).isCloseTo(1, within(1e-14));
      assertThat(Logarithms.log1p(x) / Math.log1p(x)).isCloseTo(1, within(1e-14));
    }
  }

  /** A chi-square test over up to 50 bins between low and high, and the two tails. */
  private static void assertFits(
      DoubleSupplier draw, DoubleUnaryOperator cumulative, double low, double high) {
    double[] edges = new double[52];
    double[] expected = new double[52];
    int bins = 0;
    double covered = 0;
    for (int step = 0; step <= 50; step++) {
      double edge = low + (high - low) * step / 50;
      double share = cumulative.applyAsDouble(edge);
      if ((share - covered) * DRAWS >= 10 && (1 - share) * DRAWS >= 10) {
        edges[bins] = edge;
        expected[bins++] = share - covered;
        covered = share;
      }
    }
    edges[bins] = Double.POSITIVE_INFINITY;
    expected[bins++] = 1 - covered;

    long[] observed = new long[bins];
    for (int i = 0; i < DRAWS; i++) {
      int found = Arrays.binarySearch(edges, 0, bins, draw.getAsDouble());
      observed[found < 0 ? -found - 1 : found]++;
    }
    assertThat(new ChiSquareTest().chiSquareTest(Arrays.copyOf(expected, bins), observed))
        .isGreaterThan(0.001);
  }
}
