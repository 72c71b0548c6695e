package org.partisim.benchmarks.costs;

import com.google.common.io.Closer;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.kafka.common.message.ApiMessageType;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.ApiVersionsResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.RequestUtils;
import org.apache.kafka.common.requests.ResponseHeader;

/**
 * The other end for one real client. It leads one topic, accepts every write and commit at once,
 * and answers a fetch with made-up records when it is told to.
 */
final class CannedBroker {
  private static final int ID = 1;

  private final Topic topic;
  private final InetSocketAddress address;
  private final long[] endOffsets;
  private final BlockingQueue<Batches> answers = new LinkedBlockingQueue<>();
  private int nextPartition;

  CannedBroker(Topic topic, Closer closer) throws IOException {
    this.topic = topic;
    this.endOffsets = new long[topic.size()];
    this.address = new LoopbackServer(this::respond, closer).address();
  }

  String bootstrapServer() {
    return address.getHostString() + ":" + address.getPort();
  }

  /** Lets it answer one fetch, with a batch in each of the next partitions. */
  void serve(Batches batches) {
    answers.add(batches);
  }

  private ByteBuffer respond(ByteBuffer bytes) {
    RequestHeader header = RequestHeader.parse(bytes);
    ApiMessage request =
        AbstractRequest.parseRequest(
                header.apiKey(), header.apiVersion(), new ByteBufferAccessor(bytes))
            .request
            .data();
    ApiMessage response =
        switch (header.apiKey()) {
          case API_VERSIONS ->
              new ApiVersionsResponseData()
                  .setApiKeys(
                      ApiVersionsResponse.filterApis(
                          ApiMessageType.ListenerType.BROKER, false, false));
          case METADATA -> metadata();
          case INIT_PRODUCER_ID -> new InitProducerIdResponseData().setProducerId(1);
          case FIND_COORDINATOR -> coordinator((FindCoordinatorRequestData) request);
          case PRODUCE -> acknowledge((ProduceRequestData) request);
          case FETCH -> records(Uninterruptibles.takeUninterruptibly(answers));
          case OFFSET_COMMIT -> committed();
          default -> throw new IllegalStateException("There is no canned answer to " + header);
        };
    ResponseHeader reply = header.toResponseHeader();
    return RequestUtils.serialize(
        reply.data(), reply.headerVersion(), response, header.apiVersion());
  }

  private ApiMessage metadata() {
    var described =
        new MetadataResponseData.MetadataResponseTopic()
            .setName(topic.name())
            .setTopicId(topic.id());
    for (int index = 0; index < topic.size(); index++) {
      described
          .partitions()
          .add(
              new MetadataResponseData.MetadataResponsePartition()
                  .setPartitionIndex(index)
                  .setLeaderId(ID)
                  .setLeaderEpoch(0)
                  .setReplicaNodes(List.of(ID))
                  .setIsrNodes(List.of(ID)));
    }
    MetadataResponseData response = new MetadataResponseData();
    response.topics().add(described);
    response
        .brokers()
        .add(
            new MetadataResponseData.MetadataResponseBroker()
                .setNodeId(ID)
                .setHost(address.getHostString())
                .setPort(address.getPort()));
    return response;
  }

  private ApiMessage coordinator(FindCoordinatorRequestData request) {
    return new FindCoordinatorResponseData()
        .setCoordinators(
            List.of(
                new FindCoordinatorResponseData.Coordinator()
                    .setKey(request.coordinatorKeys().get(0))
                    .setNodeId(ID)
                    .setHost(address.getHostString())
                    .setPort(address.getPort())));
  }

  private ApiMessage acknowledge(ProduceRequestData request) {
    var written = new ProduceResponseData.TopicProduceResponse().setTopicId(topic.id());
    for (var batch : request.topicData().iterator().next().partitionData()) {
      written
          .partitionResponses()
          .add(new ProduceResponseData.PartitionProduceResponse().setIndex(batch.index()));
    }
    ProduceResponseData response = new ProduceResponseData();
    response.responses().add(written);
    return response;
  }

  private ApiMessage records(Batches served) {
    var read = new FetchResponseData.FetchableTopicResponse().setTopicId(topic.id());
    for (int i = 0; i < served.count(); i++) {
      MemoryRecords batch = served.build(0);
      endOffsets[nextPartition] += served.recordsEach();
      long end = endOffsets[nextPartition];
      batch.batches().forEach(only -> only.setLastOffset(end - 1));
      read.partitions()
          .add(
              new FetchResponseData.PartitionData()
                  .setPartitionIndex(nextPartition)
                  .setHighWatermark(end)
                  .setLastStableOffset(end)
                  .setLogStartOffset(0)
                  .setRecords(batch));
      nextPartition = (nextPartition + 1) % topic.size();
    }
    return new FetchResponseData().setSessionId(1).setResponses(List.of(read));
  }

  private ApiMessage committed() {
    var stored =
        new OffsetCommitResponseData.OffsetCommitResponseTopic()
            .setName(topic.name())
            .setTopicId(topic.id());
    for (int index = 0; index < topic.size(); index++) {
      stored
          .partitions()
          .add(
              new OffsetCommitResponseData.OffsetCommitResponsePartition()
                  .setPartitionIndex(index));
    }
    return new OffsetCommitResponseData().setTopics(List.of(stored));
  }
}
