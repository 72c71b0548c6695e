package org.partisim.benchmarks.costs;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import kafka.server.BlockingSend;
import kafka.server.FailedPartitions;
import kafka.server.InitialFetchState;
import kafka.server.RemoteLeaderEndPoint;
import kafka.server.ReplicaFetcherThread;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.clients.FetchSessionHandler;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.FetchRequest;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.utils.internals.LogContext;
import org.apache.kafka.server.common.MetadataVersion;
import org.apache.kafka.server.network.BrokerEndPoint;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/** A follower's fetcher for one topic, which takes one round at a time on the caller's thread. */
final class SteppedFetcher {
  private static final BrokerEndPoint LEADER =
      new BrokerEndPoint(ClusterImage.LEADER, "localhost", 1);

  private final Connection connection = new Connection();
  private final ReplicaFetcherThread thread;

  /** The leader's part in a round. */
  interface Leader {
    ByteBuffer answer(FetchRequest request) throws Exception;
  }

  SteppedFetcher(SteppedBroker follower, Topic topic) {
    RemoteLeaderEndPoint endPoint =
        new RemoteLeaderEndPoint(
            "",
            connection,
            new FetchSessionHandler(new LogContext(), LEADER.id()),
            follower.config,
            follower.replicas,
            follower.quotas.follower(),
            () -> MetadataVersion.LATEST_PRODUCTION,
            () -> ClusterImage.BROKER_EPOCH);
    thread =
        new ReplicaFetcherThread(
            topic.name(),
            endPoint,
            follower.config,
            new FailedPartitions(),
            follower.replicas,
            follower.quotas.follower(),
            "");
    Map<TopicPartition, InitialFetchState> states = new HashMap<>();
    for (TopicPartition partition : topic.partitions()) {
      states.put(partition, new InitialFetchState(Option.apply(topic.id()), LEADER, 0, 0));
    }
    thread.addPartitions(CollectionConverters.asScala(states));
  }

  /** Builds a fetch and processes its answer. Returns what that used, without the leader's part. */
  Usage fetch(Leader leader) throws Exception {
    connection.leader = leader;
    Usage round = Usage.of(thread::doWork);
    if (connection.failure != null) {
      throw connection.failure;
    }
    return round.minus(connection.leadersPart);
  }

  private static final class Connection implements BlockingSend {
    @Nullable Leader leader;
    Usage leadersPart = new Usage(0, 0);

    /** Kafka's fetcher would log a failure and carry on, so it is kept for the caller. */
    @Nullable Exception failure;

    @Override
    public ClientResponse sendRequest(AbstractRequest.Builder<? extends AbstractRequest> builder) {
      FetchRequest request = (FetchRequest) builder.build();
      RequestHeader header = SteppedBroker.headerOf(request);
      // The result isn't needed, but a real follower pays for serialising its request.
      request.toSend(header);
      try {
        Usage start = Usage.soFar();
        ByteBuffer bytes = requireNonNull(leader).answer(request);
        leadersPart = Usage.since(start);
        AbstractResponse response = AbstractResponse.parseResponse(bytes, header);
        return new ClientResponse(header, null, "", 0, 0, false, null, null, response);
      } catch (Exception e) {
        failure = e;
        throw new IllegalStateException(e);
      }
    }

    @Override
    public BrokerEndPoint brokerEndPoint() {
      return LEADER;
    }

    @Override
    public void initiateClose() {}

    @Override
    public void close() {}
  }
}
