package org.partisim.model.controller.placement;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Ints;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.metadata.placement.ClusterDescriber;
import org.apache.kafka.metadata.placement.PlacementSpec;
import org.apache.kafka.metadata.placement.StripedReplicaPlacer;
import org.apache.kafka.metadata.placement.UsableBroker;
import org.junit.jupiter.api.Test;
import org.partisim.model.metadata.Placement;

/** Given the same random draws, both placers choose exactly the brokers that Kafka's do. */
class PlacersTest {
  private static final int CLUSTERS = 300;

  /** Brokers in zones of uneven size, and a topic to place on them. */
  private record Layout(List<Integer> zoneOf, int partitions, int replication) {
    static Layout random(Random random) {
      int zones = 1 + random.nextInt(4);
      int brokers = zones + random.nextInt(9);
      List<Integer> zoneOf =
          IntStream.range(0, brokers)
              .mapToObj(id -> id < zones ? id : random.nextInt(zones))
              .toList();
      return new Layout(zoneOf, 1 + random.nextInt(60), 1 + random.nextInt(Math.min(5, brokers)));
    }

    IntStream brokers() {
      return IntStream.range(0, zoneOf.size());
    }

    Optional<String> rack(int broker) {
      return Optional.of(String.valueOf((char) ('a' + zoneOf.get(broker))));
    }

    int[][] byZone() {
      return zoneOf.stream()
          .distinct()
          .sorted()
          .map(zone -> brokers().filter(id -> zoneOf.get(id).equals(zone)).toArray())
          .toArray(int[][]::new);
    }

    List<Integer> placeWith(Placement placement) {
      int[] replicas = new int[partitions * replication];
      placement.place(partitions, replication, replicas, 0);
      return Ints.asList(replicas);
    }
  }

  @Test
  void kraftPlacesAsStripedReplicaPlacerDoes() {
    for (int seed = 0; seed < CLUSTERS; seed++) {
      Layout layout = Layout.random(new Random(seed));
      ClusterDescriber cluster =
          new ClusterDescriber() {
            @Override
            public Iterator<UsableBroker> usableBrokers() {
              return layout
                  .brokers()
                  .mapToObj(id -> new UsableBroker(id, layout.rack(id), false))
                  .iterator();
            }

            @Override
            public Uuid defaultDir(int broker) {
              return Uuid.ONE_UUID;
            }
          };
      List<Integer> expected =
          new StripedReplicaPlacer(new Random(seed))
                  .place(
                      new PlacementSpec(0, layout.partitions, (short) layout.replication), cluster)
                  .assignments()
                  .stream()
                  .flatMap(assignment -> assignment.replicas().stream())
                  .toList();

      assertThat(layout.placeWith(new StripedPlacer(layout.byZone(), new Random(seed)::nextInt)))
          .as("%s", layout)
          .isEqualTo(expected);
    }
  }

  @Test
  void zooKeeperPlacesAsAdminUtilsDoes() throws Exception {
    URL[] jars = {
      getClass().getResource("/zookeeper-placer.jar"),
      Uuid.class.getProtectionDomain().getCodeSource().getLocation()
    };
    try (URLClassLoader kafka = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader())) {
      Constructor<?> broker =
          kafka
              .loadClass("org.apache.kafka.admin.BrokerMetadata")
              .getConstructor(int.class, Optional.class);
      Method assign =
          kafka
              .loadClass("org.apache.kafka.admin.AdminUtils")
              .getMethod(
                  "assignReplicasToBrokers",
                  Collection.class,
                  int.class,
                  int.class,
                  int.class,
                  int.class);
      for (int seed = 0; seed < CLUSTERS; seed++) {
        Layout layout = Layout.random(new Random(seed));
        List<Object> brokers = new ArrayList<>();
        for (int id : layout.brokers().toArray()) {
          brokers.add(broker.newInstance(id, layout.rack(id)));
        }
        int start = seed % brokers.size();
        Map<?, ?> assigned =
            (Map<?, ?>)
                assign.invoke(null, brokers, layout.partitions, layout.replication, start, 0);
        List<Object> expected = new ArrayList<>();
        IntStream.range(0, layout.partitions)
            .forEach(partition -> expected.addAll((List<?>) assigned.get(partition)));

        assertThat(layout.placeWith(new RotatingPlacer(layout.byZone(), bound -> start)))
            .as("%s", layout)
            .isEqualTo(expected);
      }
    }
  }
}
