package org.partisim.model.assignment;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The sticky assignment when members read different topics: the evenest there is, and of those the
 * one that moves least. Kafka searches for the same by local swaps, and sometimes stops short.
 *
 * <p>It is a minimum-cost flow over how many partitions of each topic each member holds. Passing
 * partitions only along cheapest chains of members keeps the movement least at every step.
 */
final class UnequalSubscriptions {
  /** One member's part in one topic. */
  private static final class Share {
    final int member;
    final int topic;
    int before;
    int now;

    Share(int member, int topic) {
      this.member = member;
      this.topic = topic;
    }

    /** The change in partitions moved if it gives one up. */
    int giveCost() {
      return now <= before ? 1 : 0;
    }

    /** The same if it takes one. */
    int takeCost() {
      return now < before ? -1 : 0;
    }
  }

  private final Roster roster;
  private final Share[][] byTopic;
  private final int[] held;

  // The cheapest known chain that ends at each member: its cost, and its last hand-over.
  private final long[] cost;
  private final @Nullable Share[] giver;
  private final Share[] taker;
  private final int[] stepCost;

  UnequalSubscriptions(Roster roster) {
    this.roster = roster;
    byTopic = new Share[roster.topics()][];
    held = new int[roster.members()];
    cost = new long[held.length];
    giver = new Share[held.length];
    taker = new Share[held.length];
    stepCost = new int[held.length];
  }

  int[] assign() {
    Share[] ofMember = new Share[held.length];
    for (int topic = 0; topic < byTopic.length; topic++) {
      int[] readers = roster.subscribers(topic);
      byTopic[topic] = new Share[readers.length];
      for (int i = 0; i < readers.length; i++) {
        ofMember[readers[i]] = byTopic[topic][i] = new Share(readers[i], topic);
      }
      for (int p = roster.firstPartition(topic); p < roster.firstPartition(topic + 1); p++) {
        if (mayKeep(p, topic)) {
          Share share = ofMember[roster.owner(p)];
          share.before = ++share.now;
          held[share.member]++;
        }
      }
    }
    Arrays.stream(byTopic)
        .filter(shares -> shares.length > 0)
        .sorted(Comparator.comparingInt(shares -> shares.length))
        .forEach(this::dealUnowned);
    do {
      findChains();
    } while (passAlongChains());
    return name();
  }

  private boolean mayKeep(int partition, int topic) {
    int owner = roster.owner(partition);
    return owner != Roster.NOBODY && roster.subscribes(owner, topic);
  }

  private void dealUnowned(Share[] shares) {
    PriorityQueue<Share> lightest =
        new PriorityQueue<>(
            Comparator.<Share>comparingInt(share -> held[share.member])
                .thenComparingInt(share -> share.member));
    int unowned = roster.partitionCount(shares[0].topic);
    for (Share share : shares) {
      lightest.add(share);
      unowned -= share.now;
    }
    for (; unowned > 0; unowned--) {
      Share share = lightest.remove();
      share.now++;
      held[share.member]++;
      lightest.add(share);
    }
  }

  /** What a member's {@code count}th partition costs: any imbalance outweighs any chain's moves. */
  private long weight(int count) {
    return count * (2L * held.length + 1);
  }

  /** Bellman-Ford, from every member at once. */
  private void findChains() {
    Arrays.setAll(cost, member -> -weight(held[member]));
    Arrays.fill(giver, null);
    boolean improved;
    do {
      improved = false;
      for (Share[] shares : byTopic) {
        improved |= relax(shares);
      }
    } while (improved);
  }

  private boolean relax(Share[] shares) {
    Share best = null;
    long least = Long.MAX_VALUE;
    for (Share share : shares) {
      if (share.now > 0 && cost[share.member] + share.giveCost() < least) {
        best = share;
        least = cost[share.member] + share.giveCost();
      }
    }
    if (best == null) {
      return false;
    }
    boolean improved = false;
    for (Share share : shares) {
      if (least + share.takeCost() < cost[share.member]) {
        cost[share.member] = least + share.takeCost();
        giver[share.member] = best;
        taker[share.member] = share;
        stepCost[share.member] = best.giveCost() + share.takeCost();
        improved = true;
      }
    }
    return improved;
  }

  /** Uses each chain for as long as it pays, to the lightest members first. */
  private boolean passAlongChains() {
    int[] members = IntStream.range(0, held.length).toArray();
    IntArrays.stableSort(members, (a, b) -> Integer.compare(held[a], held[b]));
    boolean passed = false;
    for (int member : members) {
      while (pays(member)) {
        for (int at = member; giver[at] != null; ) {
          Share from = requireNonNull(giver[at]);
          taker[at].now++;
          held[at]++;
          from.now--;
          at = from.member;
          held[at]--;
        }
        passed = true;
      }
    }
    return passed;
  }

  /** Whether the chain to a member still costs what it did, and improves the assignment. */
  private boolean pays(int member) {
    int moves = 0;
    int at = member;
    for (Share from = giver[at]; from != null; from = giver[at]) {
      if (from.now == 0 || from.giveCost() + taker[at].takeCost() != stepCost[at]) {
        return false;
      }
      moves += stepCost[at];
      at = from.member;
    }
    return weight(held[member] + 1) - weight(held[at]) + moves < 0;
  }

  /** Turns the counts into partitions. */
  private int[] name() {
    int[] assignment = roster.unassigned();
    int[] room = new int[held.length];
    for (int topic = 0; topic < byTopic.length; topic++) {
      for (Share share : byTopic[topic]) {
        room[share.member] = share.now;
      }
      int first = roster.firstPartition(topic);
      for (int p = first; p < roster.firstPartition(topic + 1); p++) {
        if (mayKeep(p, topic) && room[roster.owner(p)] > 0) {
          assignment[p] = roster.owner(p);
          room[assignment[p]]--;
        }
      }
      int next = first;
      for (Share share : byTopic[topic]) {
        for (; room[share.member] > 0; next++) {
          if (assignment[next] == Roster.NOBODY) {
            assignment[next] = share.member;
            room[share.member]--;
          }
        }
      }
    }
    return assignment;
  }
}
