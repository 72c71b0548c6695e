package org.partisim.model.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseBroker;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponsePartition;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseTopic;
import org.apache.kafka.common.message.ResponseHeaderData;
import org.apache.kafka.common.protocol.ObjectSerializationCache;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.core.RandomStream;
import org.partisim.model.controller.ControlPlane;
import org.partisim.model.metadata.History;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

class MetadataSizeTest {
  @ParameterizedTest
  @CsvSource({"3,1,1,1,1", "3,1,1,126,3", "3,3,1,127,3", "200,3,130,7,5", "12,12,2,17000,2"})
  void equalsKafkasOwnResponse(
      int brokers, int zones, int topics, int partitions, int replication) {
    ClusterSpec cluster = ClusterSpec.of(MetadataMode.KRAFT, brokers).withZones(zones);
    TopicSpec spec = TopicSpec.of("orders", partitions, replication).withCount(topics);
    History history =
        new History(
            Scenario.of(cluster, spec),
            ControlPlane.initialPlacement(cluster, new RandomStream(1)));
    MetadataResponseData response =
        new MetadataResponseData().setClusterId(Uuid.ONE_UUID.toString());
    for (int id = 0; id < brokers; id++) {
      response
          .brokers()
          .add(
              new MetadataResponseBroker()
                  .setNodeId(id)
                  .setHost("127.0.0.1")
                  .setRack(zones > 1 ? "zone-" + (id % zones + 1) : null));
    }
    List<Integer> replicas = Collections.nCopies(replication, 0);
    for (int i = 0; i < topics; i++) {
      response
          .topics()
          .add(
              new MetadataResponseTopic()
                  .setName(spec.count() == 1 ? spec.name() : spec.name() + "-" + (i + 1))
                  .setPartitions(
                      Collections.nCopies(
                          partitions,
                          new MetadataResponsePartition()
                              .setReplicaNodes(replicas)
                              .setIsrNodes(replicas))));
    }
    ObjectSerializationCache cache = new ObjectSerializationCache();

    assertThat(MetadataSize.of(history, cluster, IntStream.range(0, brokers).toArray()))
        .isEqualTo(
            new ResponseHeaderData().size(cache, (short) 1) + response.size(cache, (short) 12));
  }
}
