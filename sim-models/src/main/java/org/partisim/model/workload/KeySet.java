package org.partisim.model.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.Keys;

/**
 * A producer's keys, hashed as its client would: the hot ones under their own names, and then
 * {@code key-0}, {@code key-1} and so on from the most popular. Beyond the first {@value #HASHED}
 * of those, keys are taken to spread evenly.
 */
public final class KeySet {
  private static final int HASHED = 1 << 17;
  private static final int SAMPLE = 256;
  private static final int MOST_KEPT = 16;

  private record Identity(Keys keys, Client client) {}

  /** Hashing takes longer than a small run, and a sweep or a plan asks for the same keys often. */
  private static final Map<Identity, KeySet> KEPT = new ConcurrentHashMap<>();

  private final Keys keys;
  private final Client client;
  private final List<String> hotNames;

  /** Each hashed key's share of the records. */
  private final double[] shares;

  /** Their hashes, as unsigned numbers. */
  private final int[] hashes;

  /** A plan asks for the same few partition counts in hundreds of designs. */
  private final Map<Integer, Spread> spreads = new ConcurrentHashMap<>();

  private final double restShare;
  private final double restKeys;

  private KeySet(Keys keys, Client client) {
    this.keys = keys;
    this.client = client;
    hotNames = List.copyOf(keys.hot().keySet());
    boolean even =
        keys.count() == Long.MAX_VALUE || (keys.zipf() == 0 && keys.count() > 16L * HASHED);
    double[] weights = new double[even ? 0 : (int) Math.min(keys.count(), HASHED)];
    Arrays.setAll(weights, rank -> keys.zipf() == 0 ? 1 : StrictMath.pow(rank + 1, -keys.zipf()));
    double rest = even ? 1 : weightBetween(weights.length + 0.5, keys.count() + 0.5, keys.zipf());
    double total = Arrays.stream(weights).sum() + rest;
    double[] hot = Doubles.toArray(keys.hot().values());
    double cold = Math.max(0, 1 - Arrays.stream(hot).sum());
    shares =
        Doubles.concat(hot, Arrays.stream(weights).map(weight -> cold * weight / total).toArray());
    restShare = cold * rest / total;
    restKeys =
        keys.count() == Long.MAX_VALUE
            ? Double.POSITIVE_INFINITY
            : Math.max(1, keys.count() - weights.length);
    hashes = IntStream.range(0, shares.length).map(this::hash).toArray();
  }

  public static KeySet of(Keys keys, Client client) {
    if (KEPT.size() > MOST_KEPT) {
      KEPT.clear();
    }
    return KEPT.computeIfAbsent(new Identity(keys, client), unused -> new KeySet(keys, client));
  }

  /** The integral of rank to the power of minus the exponent. */
  private static double weightBetween(double from, double to, double exponent) {
    return exponent == 1
        ? StrictMath.log(to / from)
        : (StrictMath.pow(to, 1 - exponent) - StrictMath.pow(from, 1 - exponent)) / (1 - exponent);
  }

  private int hash(int index) {
    String name =
        index < hotNames.size() ? hotNames.get(index) : "key-" + (index - hotNames.size());
    return KeyHash.of(client, name.getBytes(UTF_8));
  }

  private int partitionOf(int index, int partitions) {
    return Integer.remainderUnsigned(
        index < hashes.length ? hashes[index] : hash(index), partitions);
  }

  /** How the records spread over a number of partitions. */
  public Spread spread(int partitions) {
    if (shares.length == 0) {
      return Spread.even(partitions);
    }
    if (spreads.size() > MOST_KEPT) {
      spreads.clear();
    }
    return partitions > HASHED / MOST_KEPT
        ? hashed(partitions)
        : spreads.computeIfAbsent(partitions, this::hashed);
  }

  private Spread hashed(int partitions) {
    double[] weights = new double[partitions];
    Arrays.fill(weights, restShare / partitions);
    for (int index = 0; index < shares.length; index++) {
      weights[partitionOf(index, partitions)] += shares[index];
    }
    return Spread.weighted(weights);
  }

  /** The share of the records that the most popular key has. No partition count can split it. */
  public double hottestShare() {
    return Arrays.stream(shares).max().orElse(0);
  }

  /** The chance that two records have the same key. */
  public double sameKeyChance() {
    return Arrays.stream(shares).map(share -> share * share).sum()
        + restShare * restShare / restKeys;
  }

  /** The share of keys that go to another partition when the count changes. */
  public double movedFraction(int from, int to) {
    int tried = hotNames.size() + (int) Math.min(keys.count(), HASHED);
    return (double)
            IntStream.range(0, tried)
                .filter(index -> partitionOf(index, from) != partitionOf(index, to))
                .count()
        / tried;
  }

  /** Of keys sampled evenly by traffic, those that move. Keys that never repeat are left out. */
  public List<MovedKey> sampleMoved(int from, int to) {
    List<MovedKey> moved = new ArrayList<>();
    int index = 0;
    double covered = 0;
    for (int i = 0; i < SAMPLE; i++) {
      double point = (i + 0.5) / SAMPLE;
      while (index < shares.length && covered + shares[index] < point) {
        covered += shares[index++];
      }
      int key = index < shares.length ? index : shares.length + i;
      double share = index < shares.length ? shares[index] : restShare / restKeys;
      if (share > 0 && partitionOf(key, from) != partitionOf(key, to)) {
        moved.add(new MovedKey(partitionOf(key, from), partitionOf(key, to), share, 1.0 / SAMPLE));
      }
    }
    return moved;
  }
}
