package org.partisim.benchmarks.costs;

import static com.google.common.base.Preconditions.checkState;
import static org.partisim.benchmarks.costs.Cost.METADATA_READ_PARTITION;
import static org.partisim.benchmarks.costs.Cost.METADATA_REQUEST;
import static org.partisim.benchmarks.costs.Cost.METADATA_RESPONSE;
import static org.partisim.benchmarks.costs.Cost.METADATA_WRITE_PARTITION;

import com.google.common.io.Closer;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.Metadata;
import org.apache.kafka.common.internals.ClusterResourceListeners;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.utils.internals.LogContext;

/** A broker describes a topic with three replicas, and a client takes the description in. */
final class MetadataRig implements Rig {
  private final SteppedBroker broker;
  private final Map<Topic, Metadata> clients = new LinkedHashMap<>();

  MetadataRig(int partitions, Closer closer) throws Exception {
    List<Topic> topics = Topic.upTo(partitions);
    broker = new SteppedBroker(1, ClusterImage.of(topics, List.of(1, 2, 3)), closer);
    for (Topic topic : topics) {
      clients.put(topic, new Metadata(0, 0, 0, new LogContext(), new ClusterResourceListeners()));
    }
  }

  @Override
  public void round(Samples samples) throws Exception {
    for (Map.Entry<Topic, Metadata> entry : clients.entrySet()) {
      Topic topic = entry.getKey();
      Metadata client = entry.getValue();
      MetadataRequest request = new MetadataRequest.Builder(List.of(topic.name()), false).build();
      RequestHeader header = SteppedBroker.headerOf(request);
      samples.add(
          METADATA_REQUEST.times(1).and(METADATA_WRITE_PARTITION, topic.size()),
          broker.handle(request));
      ByteBuffer bytes = broker.takeResponse(ApiKeys.METADATA);
      samples.time(
          METADATA_RESPONSE.times(1).and(METADATA_READ_PARTITION, topic.size()),
          () ->
              client.updateWithCurrentRequestVersion(
                  (MetadataResponse) AbstractResponse.parseResponse(bytes, header), false, 0));
      checkState(client.fetch().availablePartitionsForTopic(topic.name()).size() == topic.size());
    }
  }
}
