package org.partisim.benchmarks.costs;

import static com.google.common.base.Preconditions.checkState;
import static org.partisim.benchmarks.costs.Cost.APPEND_BATCH;
import static org.partisim.benchmarks.costs.Cost.APPEND_KIB;
import static org.partisim.benchmarks.costs.Cost.APPEND_RECORD;
import static org.partisim.benchmarks.costs.Cost.FETCH_ADVANCE_PARTITION;
import static org.partisim.benchmarks.costs.Cost.FETCH_CHECK_PARTITION;
import static org.partisim.benchmarks.costs.Cost.FETCH_DATA_PARTITION;
import static org.partisim.benchmarks.costs.Cost.FETCH_PARK_PARTITION;
import static org.partisim.benchmarks.costs.Cost.FETCH_PURGE_PARTITION;
import static org.partisim.benchmarks.costs.Cost.FETCH_REQUEST;
import static org.partisim.benchmarks.costs.Cost.FETCH_REREAD_PARTITION;
import static org.partisim.benchmarks.costs.Cost.FETCH_SCAN_PARTITION;
import static org.partisim.benchmarks.costs.Cost.FOLLOWER_ADVANCE_PARTITION;
import static org.partisim.benchmarks.costs.Cost.FOLLOWER_APPEND;
import static org.partisim.benchmarks.costs.Cost.FOLLOWER_APPEND_KIB;
import static org.partisim.benchmarks.costs.Cost.FOLLOWER_REQUEST;
import static org.partisim.benchmarks.costs.Cost.FOLLOWER_SCAN_PARTITION;
import static org.partisim.benchmarks.costs.Cost.PRODUCE_CHECK_PARTITION;
import static org.partisim.benchmarks.costs.Cost.PRODUCE_PARK_PARTITION;
import static org.partisim.benchmarks.costs.Cost.PRODUCE_REQUEST;

import com.google.common.io.Closer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.image.MetadataDelta;
import org.apache.kafka.server.purgatory.TopicPartitionOperationKey;
import org.jspecify.annotations.Nullable;

/**
 * A leader and its follower, with real logs. Produce requests and fetches go from bytes to bytes,
 * but cross no socket.
 */
final class ReplicationRig implements Rig {
  private static final List<Batches> SIZES =
      List.of(
          new Batches(1, 1, 100),
          new Batches(10, 1, 100),
          new Batches(200, 1, 100),
          new Batches(3, 200, 10),
          new Batches(2, 2, 8000));
  private static final Batches ONE_RECORD = SIZES.get(0);
  private static final short ACKS_LEADER = 1;
  private static final short ACKS_ALL = -1;
  private static final int LONG_WAIT_MS = 60_000;
  private static final RequestHeader PRODUCE_HEADER =
      new RequestHeader(ApiKeys.PRODUCE, ApiKeys.PRODUCE.latestVersion(), "", 0);

  private final SteppedBroker leader;
  private final List<Session> sessions = new ArrayList<>();

  ReplicationRig(int partitions, Closer closer) throws Exception {
    List<Topic> topics = Topic.upTo(partitions);
    MetadataDelta cluster = ClusterImage.of(topics, List.of(ClusterImage.LEADER, 2));
    leader = new SteppedBroker(ClusterImage.LEADER, cluster, closer);
    leader.openReplicas(cluster);
    SteppedBroker follower = new SteppedBroker(2, cluster, closer);
    follower.openReplicas(cluster);
    for (Topic topic : topics) {
      Session session = new Session(topic, new SteppedFetcher(follower, topic));
      // The first fetch opens the session, and the first append to a log syncs a checkpoint.
      Samples ignored = new Samples();
      session.fetch(ignored, Work.NONE);
      session.append(ignored, new Batches(topic.size(), 1, 100), ACKS_LEADER);
      session.copy(ignored);
      session.advance(ignored);
      sessions.add(session);
    }
  }

  /** All sessions take each step in turn, so that no step finds the cache warmed by the last. */
  @Override
  public void round(Samples samples) throws Exception {
    for (Batches size : SIZES) {
      for (short acks : new short[] {ACKS_LEADER, ACKS_ALL}) {
        for (Session session : sessions) {
          session.append(samples, size.atMost(session.size), acks);
        }
        for (Session session : sessions) {
          session.copy(samples);
        }
        for (Session session : sessions) {
          session.advance(samples);
        }
      }
    }
    for (Session session : sessions) {
      samples.add(session.scan(), session.fetch(samples, Work.NONE));
    }
    for (Session session : sessions) {
      session.waitForRecord(samples);
    }
    for (Session session : sessions) {
      session.advance(samples);
    }
    int watched = leader.replicas.delayedFetchPurgatory().watched();
    samples.time(FETCH_PURGE_PARTITION.times(watched), leader::purge);
    checkState(leader.replicas.delayedFetchPurgatory().watched() == 0, "Nothing was purged.");
  }

  private static Work appending(Batches batches) {
    return PRODUCE_REQUEST
        .times(1)
        .and(APPEND_BATCH, batches.count())
        .and(APPEND_RECORD, batches.records())
        .and(APPEND_KIB, batches.kib());
  }

  private static Work following(Batches batches) {
    return FOLLOWER_APPEND.times(batches.count()).and(FOLLOWER_APPEND_KIB, batches.kib());
  }

  /** One topic's fetch session, and the producer that writes to its partitions in turn. */
  private final class Session {
    private final Topic topic;
    private final int size;
    private final SteppedFetcher fetcher;
    private final int[] sequences;
    private int nextPartition;
    private Usage lastFetch = new Usage(0, 0);
    private Batches written = ONE_RECORD;

    /** What the last produce request has used so far, if it is still waiting for the follower. */
    private @Nullable Usage unanswered;

    Session(Topic topic, SteppedFetcher fetcher) {
      this.topic = topic;
      this.size = topic.size();
      this.fetcher = fetcher;
      this.sequences = new int[size];
    }

    Work scan() {
      return FETCH_REQUEST.times(1).and(FETCH_SCAN_PARTITION, size);
    }

    void append(Samples samples, Batches batches, short acks) throws Exception {
      Usage append = produce(batches, acks);
      if (acks == ACKS_LEADER) {
        checkAcknowledged();
        samples.add(appending(batches), append);
      } else {
        checkState(!leader.hasAnswered(ApiKeys.PRODUCE), "The request did not wait.");
        unanswered = append;
      }
    }

    void copy(Samples samples) throws Exception {
      samples.add(
          scan().and(FETCH_DATA_PARTITION, written.count()), fetch(samples, following(written)));
    }

    /** The follower's next fetch tells the leader that it has the records. */
    void advance(Samples samples) throws Exception {
      int count = written.count();
      Usage advance = fetch(samples, FOLLOWER_ADVANCE_PARTITION.times(count));
      Work advancing = scan().and(FETCH_ADVANCE_PARTITION, count);
      Usage append = unanswered;
      unanswered = null;
      if (append == null) {
        samples.add(advancing, advance);
        return;
      }
      // The produce response was built during this fetch, so the two requests are timed as one.
      // Each partition's advance checked the whole waiting request again.
      checkAcknowledged();
      samples.add(
          appending(written)
              .and(advancing)
              .and(PRODUCE_PARK_PARTITION, count)
              .and(PRODUCE_CHECK_PARTITION, (double) count * count),
          append.plus(advance));
    }

    /** Parks a fetch, checks it in vain, and then wakes it with one record. */
    void waitForRecord(Samples samples) throws Exception {
      var key = new TopicPartitionOperationKey(topic.name(), 0);
      Usage round =
          fetcher.fetch(
              request -> {
                request.data().setMaxWaitMs(LONG_WAIT_MS);
                samples.add(scan().and(FETCH_PARK_PARTITION, size), leader.handle(request));
                samples.time(
                    FETCH_CHECK_PARTITION.times(size),
                    () -> leader.replicas.delayedFetchPurgatory().checkAndComplete(key));
                checkState(!leader.hasAnswered(ApiKeys.FETCH), "The fetch did not wait.");
                samples.add(
                    appending(ONE_RECORD)
                        .and(FETCH_CHECK_PARTITION, size)
                        .and(FETCH_REREAD_PARTITION, size)
                        .and(FETCH_DATA_PARTITION, 1),
                    produce(ONE_RECORD, ACKS_LEADER));
                return leader.takeResponse(ApiKeys.FETCH);
              });
      addFollowersRound(samples, following(ONE_RECORD), round);
      checkAcknowledged();
    }

    /** Takes a fetch that doesn't wait. Adds the follower's sample, and returns the leader's. */
    Usage fetch(Samples samples, Work followersWork) throws Exception {
      Usage round =
          fetcher.fetch(
              request -> {
                request.data().setMaxWaitMs(0);
                lastFetch = leader.handle(request);
                return leader.takeResponse(ApiKeys.FETCH);
              });
      addFollowersRound(samples, followersWork, round);
      return lastFetch;
    }

    private void addFollowersRound(Samples samples, Work work, Usage round) {
      samples.add(work.and(FOLLOWER_REQUEST, 1).and(FOLLOWER_SCAN_PARTITION, size), round);
    }

    private Usage produce(Batches batches, short acks) throws Exception {
      written = batches;
      var topicData = new ProduceRequestData.TopicProduceData().setTopicId(topic.id());
      for (int i = 0; i < batches.count(); i++) {
        topicData
            .partitionData()
            .add(
                new ProduceRequestData.PartitionProduceData()
                    .setIndex(nextPartition)
                    .setRecords(batches.build(sequences[nextPartition])));
        sequences[nextPartition] += batches.recordsEach();
        nextPartition = (nextPartition + 1) % size;
      }
      ProduceRequestData data = new ProduceRequestData().setAcks(acks).setTimeoutMs(LONG_WAIT_MS);
      data.topicData().add(topicData);
      return leader.handle(new ProduceRequest(data, PRODUCE_HEADER.apiVersion()));
    }

    private void checkAcknowledged() throws IOException {
      Set<Errors> errors =
          AbstractResponse.parseResponse(leader.takeResponse(ApiKeys.PRODUCE), PRODUCE_HEADER)
              .errorCounts()
              .keySet();
      checkState(errors.equals(Set.of(Errors.NONE)), "The leader refused a batch: %s", errors);
    }
  }
}
