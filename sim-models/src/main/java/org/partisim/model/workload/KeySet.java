package org.partisim.model.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.Keys;

/**
 * A producer's keys, named {@code key-0}, {@code key-1} and so on from the most popular, and hashed
 * as its client would. Beyond the first {@value #HASHED} they are taken to spread evenly.
 */
public final class KeySet {
  private static final int HASHED = 1 << 17;
  private static final int SAMPLE = 256;

  private final Keys keys;
  private final Client client;

  /** Each hashed key's share of the records. */
  private final double[] shares;

  private final double restShare;

  public KeySet(Keys keys, Client client) {
    this.keys = keys;
    this.client = client;
    boolean even =
        keys.count() == Long.MAX_VALUE || (keys.zipf() == 0 && keys.count() > 16L * HASHED);
    shares = new double[even ? 0 : (int) Math.min(keys.count(), HASHED)];
    Arrays.setAll(shares, rank -> keys.zipf() == 0 ? 1 : StrictMath.pow(rank + 1, -keys.zipf()));
    double rest = even ? 1 : weightBetween(shares.length + 0.5, keys.count() + 0.5, keys.zipf());
    double total = Arrays.stream(shares).sum() + rest;
    Arrays.setAll(shares, rank -> shares[rank] / total);
    restShare = rest / total;
  }

  /** The integral of rank to the power of minus the exponent. */
  private static double weightBetween(double from, double to, double exponent) {
    return exponent == 1
        ? StrictMath.log(to / from)
        : (StrictMath.pow(to, 1 - exponent) - StrictMath.pow(from, 1 - exponent)) / (1 - exponent);
  }

  private int partitionOf(long rank, int partitions) {
    return KeyHash.partition(client, ("key-" + rank).getBytes(UTF_8), partitions);
  }

  /** How the records spread over a number of partitions. */
  public Spread spread(int partitions) {
    if (shares.length == 0) {
      return Spread.even(partitions);
    }
    double[] weights = new double[partitions];
    Arrays.fill(weights, restShare / partitions);
    for (int rank = 0; rank < shares.length; rank++) {
      weights[partitionOf(rank, partitions)] += shares[rank];
    }
    return Spread.weighted(weights);
  }

  /** The chance that two records have the same key. */
  public double sameKeyChance() {
    double restKeys =
        keys.count() == Long.MAX_VALUE
            ? Double.POSITIVE_INFINITY
            : Math.max(1, keys.count() - shares.length);
    return Arrays.stream(shares).map(share -> share * share).sum()
        + restShare * restShare / restKeys;
  }

  /** The share of keys that go to another partition when the count changes. */
  public double movedFraction(int from, int to) {
    int tried = (int) Math.min(keys.count(), HASHED);
    return (double)
            IntStream.range(0, tried)
                .filter(rank -> partitionOf(rank, from) != partitionOf(rank, to))
                .count()
        / tried;
  }

  /** Of keys sampled evenly by traffic, those that move. Keys that never repeat are left out. */
  public List<MovedKey> sampleMoved(int from, int to) {
    List<MovedKey> moved = new ArrayList<>();
    int rank = 0;
    double covered = 0;
    for (int i = 0; i < SAMPLE && keys.count() != Long.MAX_VALUE; i++) {
      double point = (i + 0.5) / SAMPLE;
      while (rank < shares.length && covered + shares[rank] < point) {
        covered += shares[rank++];
      }
      long key = rank < shares.length ? rank : shares.length + i;
      double share =
          rank < shares.length ? shares[rank] : restShare / (keys.count() - shares.length);
      if (partitionOf(key, from) != partitionOf(key, to)) {
        moved.add(new MovedKey(partitionOf(key, from), partitionOf(key, to), share, 1.0 / SAMPLE));
      }
    }
    return moved;
  }
}
