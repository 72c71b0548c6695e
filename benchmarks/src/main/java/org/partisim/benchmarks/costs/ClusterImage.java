package org.partisim.benchmarks.costs;

import java.util.Collections;
import java.util.List;
import org.apache.kafka.common.DirectoryId;
import org.apache.kafka.common.metadata.FeatureLevelRecord;
import org.apache.kafka.common.metadata.PartitionRecord;
import org.apache.kafka.common.metadata.RegisterBrokerRecord;
import org.apache.kafka.common.metadata.TopicRecord;
import org.apache.kafka.image.MetadataDelta;
import org.apache.kafka.server.common.MetadataVersion;

/** The metadata that a controller would publish for a cluster in which one broker leads all. */
final class ClusterImage {
  static final int LEADER = 1;
  static final long BROKER_EPOCH = 1;

  /** The brokers register no listener for each other, so Kafka starts no fetcher threads. */
  static final String CLIENT_LISTENER = "CLIENTS";

  private ClusterImage() {}

  static MetadataDelta of(List<Topic> topics, List<Integer> brokers) {
    MetadataDelta delta = new MetadataDelta.Builder().build();
    delta.replay(
        new FeatureLevelRecord()
            .setName(MetadataVersion.FEATURE_NAME)
            .setFeatureLevel(MetadataVersion.LATEST_PRODUCTION.featureLevel()));
    for (int id : brokers) {
      RegisterBrokerRecord broker =
          new RegisterBrokerRecord().setBrokerId(id).setBrokerEpoch(BROKER_EPOCH).setFenced(false);
      broker
          .endPoints()
          .add(
              new RegisterBrokerRecord.BrokerEndpoint()
                  .setName(CLIENT_LISTENER)
                  .setHost("localhost")
                  .setPort(id));
      delta.replay(broker);
    }
    for (Topic topic : topics) {
      delta.replay(new TopicRecord().setName(topic.name()).setTopicId(topic.id()));
      for (int index = 0; index < topic.size(); index++) {
        delta.replay(
            new PartitionRecord()
                .setTopicId(topic.id())
                .setPartitionId(index)
                .setReplicas(brokers)
                .setIsr(brokers)
                .setDirectories(Collections.nCopies(brokers.size(), DirectoryId.UNASSIGNED))
                .setLeader(LEADER)
                .setLeaderEpoch(0)
                .setPartitionEpoch(0));
      }
    }
    return delta;
  }
}
