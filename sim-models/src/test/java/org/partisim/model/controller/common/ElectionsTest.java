package org.partisim.model.controller.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.core.Time.SECOND;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.metadata.PartitionChangeRecord;
import org.apache.kafka.controller.PartitionChangeBuilder;
import org.apache.kafka.controller.PartitionChangeBuilder.Election;
import org.apache.kafka.metadata.LeaderRecoveryState;
import org.apache.kafka.metadata.PartitionRegistration;
import org.apache.kafka.server.common.MetadataVersion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.protocol.IsrChannel;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

class ElectionsTest {
  private static final int[] REPLICAS = {2, 0, 3, 1};

  private static History history(ClusterSpec cluster, int... replicas) {
    return new History(
        Scenario.of(cluster, TopicSpec.of("t", 1, replicas.length)),
        (partitions, replication, into, at) ->
            System.arraycopy(replicas, 0, into, at, replication));
  }

  private static List<Integer> brokers(PartitionState state, int mask) {
    return Arrays.stream(state.replicas())
        .filter(broker -> (state.bit(broker) & mask) != 0)
        .boxed()
        .toList();
  }

  /**
   * Random fencing, restarts, ISR changes and preferred elections, here and in Kafka's controller.
   */
  @ParameterizedTest
  @CsvSource({
    "4,4,1,false",
    "4,4,2,false",
    "4,4,3,false",
    "4,4,2,true",
    "3,9,2,false",
    "3,9,2,true",
    "3,5,1,false"
  })
  void decidesAsPartitionChangeBuilderDoes(int major, int minor, int minIsr, boolean unclean) {
    KafkaVersion version = new KafkaVersion(major, minor);
    ClusterSpec cluster =
        ClusterSpec.of(MetadataMode.KRAFT, 4)
            .withKafka(version)
            .with(Setting.MIN_INSYNC_REPLICAS, minIsr)
            .with(Setting.UNCLEAN_LEADER_ELECTION, unclean);
    MetadataVersion metadata =
        major == 4
            ? MetadataVersion.latestProduction()
            : minor == 9 ? MetadataVersion.IBP_3_9_IV0 : MetadataVersion.IBP_3_5_IV2;
    History history = history(cluster, REPLICAS);
    Elections elections = new Elections(history, cluster);
    PartitionState ours = history.latest(0);
    PartitionRegistration theirs =
        new PartitionRegistration.Builder()
            .setReplicas(REPLICAS)
            .setIsr(REPLICAS)
            .setLeader(REPLICAS[0])
            .setDirectories(Collections.nCopies(4, Uuid.ONE_UUID).toArray(Uuid[]::new))
            .setLeaderRecoveryState(LeaderRecoveryState.RECOVERED)
            .setLeaderEpoch(0)
            .setPartitionEpoch(0)
            .build();
    BitSet active = new BitSet();
    active.set(0, 4);
    Random random = new Random(1);
    for (int step = 0; step < 3000; step++) {
      int broker = random.nextInt(4);
      int action = random.nextInt(4);
      PartitionChangeBuilder change =
          new PartitionChangeBuilder(
                  theirs,
                  Uuid.ONE_UUID,
                  0,
                  active::get,
                  metadata,
                  minIsr,
                  version.has(Feature.ELIGIBLE_LEADER_REPLICAS))
              .setDefaultDirProvider(id -> Uuid.ONE_UUID)
              .setElection(unclean ? Election.UNCLEAN : Election.ONLINE);
      if (!active.get(broker) && action == 0) {
        change.setUncleanShutdownReplicas(List.of(broker));
        ours = elections.removeFromElr(ours, broker, active::get);
      } else if (!active.get(broker)) {
        active.set(broker);
        ours = elections.elect(ours, active::get);
      } else if (action < 2) {
        active.clear(broker);
        change.setTargetIsr(brokers(ours, ours.isr() & ~ours.bit(broker)));
        ours = elections.without(ours, other -> other == broker, active::get);
      } else if (ours.leader() != PartitionState.NO_LEADER
          && ours.leader() != broker
          && action == 2) {
        int isr = ours.isr() ^ ours.bit(broker);
        change.setTargetIsr(brokers(ours, isr));
        ours = elections.grant(ours, new IsrChannel.Proposal(ours, isr, 0), active::get);
      } else {
        change.setElection(Election.PREFERRED);
        ours = elections.prefer(ours, active::get);
      }
      PartitionRegistration before = theirs;
      theirs =
          change
              .build()
              .map(record -> before.merge((PartitionChangeRecord) record.message()))
              .orElse(before);

      String at = "step " + step + ": " + ours + " against " + theirs + " from " + before;
      assertThat(ours.leader()).as(at).isEqualTo(theirs.leader);
      assertThat(ours.leaderEpoch()).as(at).isEqualTo(theirs.leaderEpoch);
      assertThat(brokers(ours, ours.isr()))
          .as(at)
          .containsExactlyInAnyOrderElementsOf(Ints.asList(theirs.isr));
      assertThat(brokers(ours, ours.eligible()))
          .as(at)
          .containsExactlyInAnyOrderElementsOf(Ints.asList(theirs.elr));
    }
  }

  @Test
  void aProposalIsRefusedIfStaleOrForAnInactiveBroker() {
    ClusterSpec cluster = ClusterSpec.of(MetadataMode.KRAFT, 4);
    History history = history(cluster, 0, 1, 2);
    Elections elections = new Elections(history, cluster);
    PartitionState full = history.latest(0);
    PartitionState shrunk = elections.without(full, broker -> broker == 2, broker -> broker != 2);

    assertThat(elections.grant(shrunk, new IsrChannel.Proposal(full, 0b001, 0), broker -> true))
        .isSameAs(shrunk);
    assertThat(
            elections.grant(
                shrunk, new IsrChannel.Proposal(shrunk, 0b111, 0), broker -> broker != 2))
        .isSameAs(shrunk);
    assertThat(
            elections
                .grant(shrunk, new IsrChannel.Proposal(shrunk, 0b111, 0), broker -> true)
                .isFullyReplicated())
        .isTrue();
  }

  @Test
  void aFollowerThatRestartedAfterTheProposalStaysOut() {
    ClusterSpec cluster = ClusterSpec.of(MetadataMode.KRAFT, 4);
    History history = history(cluster, 0, 1, 2);
    Elections elections = new Elections(history, cluster);
    PartitionState shrunk =
        elections.without(history.latest(0), broker -> broker == 2, broker -> broker != 2);
    List<IsrChannel.Proposal> proposals =
        List.of(new IsrChannel.Proposal(shrunk, 0b111, 5 * SECOND));

    assertThat(
            Edit.granting(proposals, elections, broker -> 6 * SECOND)
                .rule()
                .apply(0, shrunk, broker -> true))
        .isSameAs(shrunk);
    assertThat(
            Edit.granting(proposals, elections, broker -> 4 * SECOND)
                .rule()
                .apply(0, shrunk, broker -> true))
        .isNotSameAs(shrunk);
  }

  @Test
  void aMoveDropsTheOldReplicaOnlyOnceTheNewOneIsInSync() {
    ClusterSpec cluster = ClusterSpec.of(MetadataMode.KRAFT, 4);
    History history = history(cluster, 0, 1, 2);
    Elections elections = new Elections(history, cluster);
    PartitionState moving = elections.startMove(history.latest(0), new int[] {3, 1, 2});

    assertThat(brokers(moving, moving.isr())).containsExactlyInAnyOrder(0, 1, 2);
    assertThat(elections.finishMove(moving, broker -> true)).isSameAs(moving);

    PartitionState moved =
        elections.finishMove(
            elections.grant(moving, new IsrChannel.Proposal(moving, 0b1111, 0), broker -> true),
            broker -> true);

    assertThat(moved.replicas()).containsExactly(3, 1, 2);
    assertThat(moved.leader()).isEqualTo(3);
    assertThat(moved.isFullyReplicated()).isTrue();
  }
}
