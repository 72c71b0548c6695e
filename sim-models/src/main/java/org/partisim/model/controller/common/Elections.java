package org.partisim.model.controller.common;

import static org.partisim.model.metadata.PartitionState.NO_LEADER;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.protocol.IsrChannel;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Setting;

/**
 * Who may lead and who is in sync: the one set of rules behind both controllers, after Kafka's
 * PartitionChangeBuilder. Each rule returns the next state, or the same object if nothing changes.
 * {@code active} names the brokers that may lead or join an ISR.
 */
public final class Elections {
  private final History history;
  private final boolean keepsEligible;
  private final boolean electsUncleanly;
  private final boolean removalBumpsEpoch;
  private final boolean proposalBumpsEpoch;
  private final Int2IntMap lastLeaders = new Int2IntOpenHashMap();

  public Elections(History history, ClusterSpec cluster) {
    this.history = history;
    boolean kraft = cluster.metadata() != MetadataMode.ZOOKEEPER;
    keepsEligible = kraft && cluster.kafka().has(Feature.ELIGIBLE_LEADER_REPLICAS);
    electsUncleanly = !kraft || cluster.kafka().has(Feature.KRAFT_UNCLEAN_ELECTION);
    proposalBumpsEpoch = kraft && !cluster.kafka().has(Feature.ISR_SHRINK_KEEPS_EPOCH);
    removalBumpsEpoch = !kraft || proposalBumpsEpoch;
    lastLeaders.defaultReturnValue(NO_LEADER);
  }

  /**
   * Takes brokers that are no longer active out of the ISR, and replaces the leader if it is one.
   */
  public PartitionState without(PartitionState from, IntPredicate gone, IntPredicate active) {
    return decide(from, from.isr() & ~mask(from, gone), 0, removalBumpsEpoch, active);
  }

  /** Finds a leader for a partition that has none. */
  public PartitionState elect(PartitionState from, IntPredicate active) {
    return from.leader() == NO_LEADER ? decide(from, from.isr(), 0, false, active) : from;
  }

  /**
   * A broker is back from a crash and may have lost data, so it is no longer eligible (KIP-966).
   */
  public PartitionState removeFromElr(PartitionState from, int broker, IntPredicate active) {
    int bit = from.eligible() & from.bit(broker);
    return bit == 0 ? from : decide(from, from.isr(), bit, false, active);
  }

  /** Hands the leadership to the first replica, if that is in sync. */
  public PartitionState prefer(PartitionState from, IntPredicate active) {
    int preferred = from.replicas()[0];
    return from.leader() != preferred && from.isInIsr(preferred) && active.test(preferred)
        ? next(from, from.replicas(), preferred, true, from.isr(), from.eligible())
        : from;
  }

  /** Grants a leader's proposal unless it is stale or adds a broker that may not join. */
  public PartitionState grant(
      PartitionState from, IsrChannel.Proposal proposal, IntPredicate mayJoin) {
    int joining = proposal.isr() & ~from.isr();
    return proposal.from().partitionEpoch() == from.partitionEpoch()
            && (joining & ~mask(from, mayJoin)) == 0
        ? decide(from, proposal.isr(), 0, proposalBumpsEpoch, mayJoin)
        : from;
  }

  /** Starts a reassignment: the target replicas come first, and those that will go follow them. */
  public PartitionState startMove(PartitionState from, int[] target) {
    int[] replicas =
        IntStream.concat(Arrays.stream(target), Arrays.stream(from.replicas()))
            .distinct()
            .toArray();
    return Arrays.equals(replicas, from.replicas())
        ? from
        : next(
            from,
            replicas,
            from.leader(),
            removalBumpsEpoch,
            remap(from, from.isr(), replicas),
            remap(from, from.eligible(), replicas));
  }

  /** Ends a reassignment once every target replica is in sync. */
  public PartitionState finishMove(PartitionState from, IntPredicate active) {
    int replication = family(from).spec().replication();
    int target = -1 >>> -replication;
    int able = target & mask(from, active);
    if (from.replicas().length == replication || (from.isr() & target) != target || able == 0) {
      return from;
    }
    int leader = (from.bit(from.leader()) & target) != 0 ? from.leader() : first(from, able);
    return next(from, Arrays.copyOf(from.replicas(), replication), leader, true, target, 0);
  }

  /**
   * A new partition. Every replica has all of its empty log, but only active ones start in sync.
   */
  public PartitionState create(int partition, int[] replicas, IntPredicate active) {
    PartitionState fresh = PartitionState.fresh(partition, replicas);
    int able = mask(fresh, active);
    if (able == 0 && keepsEligible) {
      lastLeaders.put(partition, replicas[0]);
    }
    return new PartitionState(
        partition, replicas, first(fresh, able), 0, 0, able == 0 ? 1 : able, 0);
  }

  private PartitionState decide(
      PartitionState from,
      int wantedIsr,
      int removedFromElr,
      boolean shrinkBumpsEpoch,
      IntPredicate active) {
    TopicFamily family = family(from);
    int isr = wantedIsr;
    int eligible = keepsEligible ? (from.isr() | from.eligible()) & ~isr & ~removedFromElr : 0;
    int leader = from.leader();
    if ((isr & from.bit(leader)) == 0) {
      if (leader != NO_LEADER && keepsEligible) {
        lastLeaders.put(from.partition(), leader);
      }
      int able = mask(from, active);
      leader = first(from, isr & able);
      if (leader == NO_LEADER) {
        leader = outsider(from, isr, eligible, able);
        if (leader != NO_LEADER) {
          isr = from.bit(leader);
          // After an unclean election, the others no longer hold what the leader holds.
          eligible = (eligible & isr) == 0 ? 0 : eligible & ~isr;
        }
      }
    }
    if (isr == 0 && !keepsEligible) {
      // The last member stays listed: nobody else is known to have all the data.
      isr =
          from.isInIsr(from.leader()) ? from.bit(from.leader()) : Integer.lowestOneBit(from.isr());
    }
    if (Integer.bitCount(isr) >= family.minIsr()) {
      eligible = 0;
    }
    if (leader == from.leader() && isr == from.isr() && eligible == from.eligible()) {
      return from;
    }
    boolean newEpoch = leader != from.leader() || (shrinkBumpsEpoch && (from.isr() & ~isr) != 0);
    return next(from, from.replicas(), leader, newEpoch, isr, eligible);
  }

  /** A leader from outside the ISR: an eligible replica, the last leader, or uncleanly anyone. */
  private int outsider(PartitionState from, int isr, int eligible, int able) {
    int safe = eligible != 0 ? eligible : from.bit(lastLeaders.get(from.partition()));
    if (isr == 0 && (safe & able) != 0) {
      return first(from, safe & able);
    }
    return able != 0
            && electsUncleanly
            && family(from).settings().flag(Setting.UNCLEAN_LEADER_ELECTION)
        ? first(from, able)
        : NO_LEADER;
  }

  private TopicFamily family(PartitionState state) {
    return history.topicOf(state.partition()).family();
  }

  private static PartitionState next(
      PartitionState from, int[] replicas, int leader, boolean newEpoch, int isr, int eligible) {
    return new PartitionState(
        from.partition(),
        replicas,
        leader,
        from.leaderEpoch() + (newEpoch ? 1 : 0),
        from.partitionEpoch() + 1,
        isr,
        eligible);
  }

  /** The first broker of a mask in assignment order. */
  private static int first(PartitionState state, int mask) {
    return mask == 0 ? NO_LEADER : state.replicas()[Integer.numberOfTrailingZeros(mask)];
  }

  /** The replicas on the brokers that pass a test. */
  public static int mask(PartitionState state, IntPredicate brokers) {
    int mask = 0;
    for (int i = 0; i < state.replicas().length; i++) {
      mask |= brokers.test(state.replicas()[i]) ? 1 << i : 0;
    }
    return mask;
  }

  private static int remap(PartitionState from, int mask, int[] replicas) {
    int remapped = 0;
    for (int i = 0; i < replicas.length; i++) {
      remapped |= (mask & from.bit(replicas[i])) != 0 ? 1 << i : 0;
    }
    return remapped;
  }
}
