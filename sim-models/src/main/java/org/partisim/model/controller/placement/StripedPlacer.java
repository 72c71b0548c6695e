package org.partisim.model.controller.placement;

import static com.google.common.base.Preconditions.checkArgument;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.partisim.model.metadata.Placement;

/**
 * KRaft's placement (Kafka's StripedReplicaPlacer): a partition's replicas are dealt over the
 * zones, each zone deals out its brokers in turn, and everything is shuffled after each lap.
 */
public final class StripedPlacer implements Placement {
  private final int[][] brokersByZone;
  private final int brokers;
  private final IntUnaryOperator randomBelow;

  /** {@code brokersByZone} has no empty zone. */
  public StripedPlacer(int[][] brokersByZone, IntUnaryOperator randomBelow) {
    this.brokersByZone = brokersByZone;
    this.randomBelow = randomBelow;
    brokers = Arrays.stream(brokersByZone).mapToInt(zone -> zone.length).sum();
  }

  @Override
  public void place(int partitions, int replication, int[] replicas, int at) {
    checkArgument(replication <= brokers, "replication %s needs as many brokers", replication);
    Deck[] decks = new Deck[brokersByZone.length];
    int[] order = new int[decks.length];
    for (int zone = 0; zone < decks.length; zone++) {
      decks[zone] = new Deck(brokersByZone[zone]);
      order[zone] = zone;
    }
    int firstZone = randomBelow.applyAsInt(decks.length);
    for (int partition = 0; partition < partitions; partition++) {
      if (partition > 0 && partition % brokers == 0) {
        shuffle(order);
        for (Deck deck : decks) {
          shuffle(deck.cards);
        }
      }
      int ofLap = brokers > 1 ? partition % brokers : partition;
      for (int chosen = 0, turn = firstZone + partition; chosen < replication; turn++) {
        int broker = decks[order[turn % decks.length]].deal(ofLap);
        if (broker >= 0) {
          replicas[at + partition * replication + chosen++] = broker;
        }
      }
    }
  }

  private void shuffle(int[] values) {
    for (int size = values.length; size > 1; size--) {
      IntArrays.swap(values, size - 1, randomBelow.applyAsInt(size));
    }
  }

  /** One zone's brokers. Each partition that draws from it starts one broker further on. */
  private final class Deck {
    final int[] cards;
    private int top;
    private int dealingTo;
    private int dealt;

    Deck(int[] brokers) {
      cards = brokers.clone();
      top = randomBelow.applyAsInt(cards.length);
    }

    /** The next broker that a partition, numbered within its lap, doesn't have yet; or -1. */
    int deal(int partition) {
      if (partition != dealingTo) {
        dealingTo = partition;
        dealt = 0;
        top++;
      }
      return dealt < cards.length ? cards[(top + dealt++) % cards.length] : -1;
    }
  }
}
