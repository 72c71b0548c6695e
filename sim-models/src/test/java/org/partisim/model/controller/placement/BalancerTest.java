package org.partisim.model.controller.placement;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.partisim.core.RandomStream;
import org.partisim.model.metadata.History;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

class BalancerTest {
  private static History history(ClusterSpec cluster, TopicSpec... topics) {
    return new History(
        Scenario.of(cluster, topics),
        Placers.over(IntStream.range(0, cluster.brokers()), cluster, new RandomStream(1)));
  }

  private static List<int[]> balanced(
      History history, ClusterSpec cluster, int brokers, int... leaving) {
    BitSet gone = new BitSet();
    Arrays.stream(leaving).forEach(gone::set);
    BitSet receivers = new BitSet();
    receivers.set(0, brokers);
    receivers.andNot(gone);
    Int2ObjectMap<int[]> plan =
        new Balancer(history, cluster, brokers, receivers, gone).plan(new RandomStream(2));
    return IntStream.range(0, history.partitionCount())
        .mapToObj(partition -> plan.getOrDefault(partition, history.latest(partition).replicas()))
        .toList();
  }

  private static Collection<Long> counts(IntStream brokers) {
    return brokers
        .boxed()
        .collect(Collectors.groupingBy(broker -> broker, Collectors.counting()))
        .values();
  }

  @Test
  void aNewBrokerGetsItsShareOfEachFamilyAndOfTheLeaders() {
    ClusterSpec cluster = ClusterSpec.of(MetadataMode.KRAFT, 4);
    List<int[]> after =
        balanced(
            history(cluster, TopicSpec.of("a", 100, 3), TopicSpec.of("b", 400, 2)), cluster, 5);

    assertThat(counts(after.subList(0, 100).stream().flatMapToInt(Arrays::stream)))
        .hasSize(5)
        .allMatch(count -> Math.abs(count - 60) <= 1);
    assertThat(counts(after.subList(100, 500).stream().flatMapToInt(Arrays::stream)))
        .hasSize(5)
        .allMatch(count -> Math.abs(count - 160) <= 1);
    assertThat(counts(after.stream().mapToInt(replicas -> replicas[0])))
        .hasSize(5)
        .allMatch(count -> Math.abs(count - 100) <= 2);
  }

  @Test
  void aLeavingBrokerIsEmptiedWithinItsZone() {
    ClusterSpec cluster = ClusterSpec.of(MetadataMode.KRAFT, 6).withZones(3);
    List<int[]> after = balanced(history(cluster, TopicSpec.of("t", 60, 3)), cluster, 6, 5);

    assertThat(after)
        .allSatisfy(
            replicas -> {
              assertThat(replicas).doesNotContain(5);
              assertThat(Arrays.stream(replicas).map(cluster::zoneOf))
                  .containsExactlyInAnyOrder(0, 1, 2);
            });
  }

  @Test
  void anEvenClusterIsLeftAlone() {
    ClusterSpec cluster = ClusterSpec.of(MetadataMode.ZOOKEEPER, 6);
    History history = history(cluster, TopicSpec.of("t", 60, 3));

    assertThat(balanced(history, cluster, 6))
        .containsExactlyElementsOf(
            IntStream.range(0, 60)
                .mapToObj(partition -> history.latest(partition).replicas())
                .toList());
  }
}
