package org.partisim.model.workload;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.partisim.core.RandomStream;
import org.partisim.model.spec.TopicSpec;

/** The shares in which records fall on a topic's partitions, with a draw in constant time. */
public final class Spread {
  private static final double[] EVEN = {};

  private final int partitions;
  private final double[] shares;
  private final double largestShare;

  // Vose's alias method: a slot keeps its own index with this chance, and else gives its alias.
  private final double[] keepChance;
  private final int[] alias;

  private Spread(int partitions, double[] shares) {
    this.partitions = partitions;
    this.shares = shares;
    largestShare = Arrays.stream(shares).max().orElse(1.0 / partitions);
    keepChance = Arrays.stream(shares).map(share -> share * partitions).toArray();
    alias = IntStream.range(0, shares.length).toArray();
    IntArrayList small = new IntArrayList();
    IntArrayList large = new IntArrayList();
    for (int i = 0; i < shares.length; i++) {
      (keepChance[i] < 1 ? small : large).add(i);
    }
    while (!small.isEmpty() && !large.isEmpty()) {
      int filled = small.popInt();
      int donor = large.popInt();
      alias[filled] = donor;
      keepChance[donor] -= 1 - keepChance[filled];
      (keepChance[donor] < 1 ? small : large).add(donor);
    }
  }

  public static Spread even(int partitions) {
    return new Spread(partitions, EVEN);
  }

  public static Spread weighted(double[] weights) {
    double total = Arrays.stream(weights).sum();
    return total == 0
        ? even(weights.length)
        : new Spread(
            weights.length, Arrays.stream(weights).map(weight -> weight / total).toArray());
  }

  /** How a producer's records spread: by the topic's measured weights, its keys, or evenly. */
  public static Spread of(TopicSpec topic, @Nullable KeySet keys, int partitions) {
    if (topic.weights().size() == partitions) {
      return weighted(topic.weights().stream().mapToDouble(Double::doubleValue).toArray());
    }
    return keys == null ? even(partitions) : keys.spread(partitions);
  }

  public int partitions() {
    return partitions;
  }

  public double share(int index) {
    return shares.length == 0 ? largestShare : shares[index];
  }

  public double largestShare() {
    return largestShare;
  }

  public int draw(RandomStream random) {
    int slot = random.nextInt(partitions);
    return shares.length == 0 || random.nextDouble() < keepChance[slot] ? slot : alias[slot];
  }
}
