package org.partisim.model.client.consumer;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.MILLISECOND;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.partisim.model.client.ClientContext;
import org.partisim.model.client.ClientMetadata;
import org.partisim.model.client.ClientSettings;
import org.partisim.model.infra.Connection;
import org.partisim.model.infra.Node;
import org.partisim.model.infra.Socket;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.profile.GroupCost;
import org.partisim.model.protocol.ClientQuota;
import org.partisim.model.protocol.FetchLimits;
import org.partisim.model.protocol.FetchPartition;
import org.partisim.model.protocol.ReadLimit;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;
import org.partisim.model.storage.Gaps;
import org.partisim.model.storage.PartitionLog;

/** One consumer's buffer of fetched records, and which broker it asks for each partition. */
public final class Fetcher {
  /**
   * librdkafka lowers {@code fetch.max.bytes} to the size of its queue, but not below a message.
   */
  private static final long LIBRDKAFKA_LEAST_FETCH_BYTES = 1_000_000;

  final FetchLimits limits;
  final Runnable onData;
  final Prefetch prefetch;
  final long queueBackoffNanos;

  /** Null unless the consumer is in a share group. */
  final @Nullable ShareFetches shared;

  private final @Nullable Output output;

  private final ClientContext context;
  private final Node node;
  private final GroupContext group;
  private final Socket socket;
  private final ClientMetadata metadata;
  private final FetchCosts costs;
  private final Int2ObjectLinkedOpenHashMap<TopicPartitionState> assignment =
      new Int2ObjectLinkedOpenHashMap<>();
  private final Int2ObjectOpenHashMap<ConsumerFetchSession> sessions =
      new Int2ObjectOpenHashMap<>();
  private final List<Runnable> metadataListeners = new ArrayList<>();
  private @Nullable TopicPartitionState firstBuffered;
  private @Nullable TopicPartitionState lastBuffered;
  private final List<TopicPartitionState> moved = new ArrayList<>();
  private final ObjectArrayList<ConsumerFetchSession> sendingAfterPoll = new ObjectArrayList<>();
  private final long queueRecords;
  private long bufferedRecords;
  private boolean unrouted;
  private Runnable afterSeek = () -> {};
  private double workNanos;

  /** {@code onData} runs when a response has brought records. */
  Fetcher(GroupContext group, Node node, Runnable onData, @Nullable Output output) {
    this.output = output;
    shared = group.share() == null ? null : new ShareFetches();
    this.context = group.client();
    this.node = node;
    this.group = group;
    GroupSpec spec = group.spec();
    this.onData = onData;
    Settings settings = group.settings().consumer();
    prefetch = shared != null ? Prefetch.BY_BROKER : Prefetch.of(settings);
    socket =
        ClientSettings.socket(
            context.cluster(), settings, node.host().hardware(), spec.roundTripNanos());
    limits = limits(group, node.zone());
    costs = group.costs();
    queueRecords =
        Math.min(
            settings.number(Setting.QUEUED_MIN_MESSAGES),
            (long)
                Math.ceil(settings.number(Setting.QUEUED_MAX_KBYTES) * 1024 / costs.recordBytes));
    queueBackoffNanos = Math.max(MILLISECOND, settings.nanos(Setting.FETCH_QUEUE_BACKOFF_MS));
    metadata =
        new ClientMetadata(
            context,
            node,
            settings,
            socket,
            spec.topics().stream().map(context.history()::family).toList(),
            new ClientMetadata.Owner() {
              @Override
              public @Nullable Connection connectionTo(int broker) {
                ConsumerFetchSession session = sessions.get(broker);
                return session == null ? null : session.connection();
              }

              @Override
              public void onMetadata(boolean changed) {
                // Kafka's lease on a follower lasts until news or the next routine refresh.
                reroute(changed || !unrouted);
                metadataListeners.forEach(Runnable::run);
              }
            });
    if (context.now() == 0) {
      metadata.startInformed();
    } else {
      metadata.refresh();
    }
  }

  /** At a coarse resolution, a fetch waits that long unless it is half full sooner. */
  private static FetchLimits limits(GroupContext group, int zone) {
    Settings settings = group.settings().consumer();
    long resolutionNanos = group.client().resolutionNanos();
    long partitionBytes =
        settings.number(
            group.share() == null ? Setting.MAX_PARTITION_FETCH_BYTES : Setting.FETCH_MAX_BYTES);
    long minBytes = settings.number(Setting.FETCH_MIN_BYTES);
    long waitNanos = Math.max(settings.nanos(Setting.FETCH_MAX_WAIT_MS), MILLISECOND);
    if (resolutionNanos > 0) {
      waitNanos = Math.max(resolutionNanos, minBytes > 1 ? waitNanos : 0);
      minBytes = Math.max(minBytes, partitionBytes / 2);
    }
    boolean java = settings.client() == Client.JAVA;
    long responseBytes = settings.number(Setting.FETCH_MAX_BYTES);
    if (!java && !settings.isStated(Setting.FETCH_MAX_BYTES)) {
      responseBytes =
          Math.max(
              LIBRDKAFKA_LEAST_FETCH_BYTES,
              Math.min(responseBytes, settings.number(Setting.QUEUED_MAX_KBYTES) * 1024));
    }
    boolean sessions =
        java
            && settings.has(Feature.FETCH_SESSIONS)
            && group.client().cluster().kafka().has(Feature.FETCH_SESSIONS);
    return new FetchLimits(
        FetchLimits.CONSUMER,
        group.settings().readsCommitted() ? ReadLimit.LAST_STABLE_OFFSET : ReadLimit.HIGH_WATERMARK,
        group.settings().rack(zone),
        Math.max(1, minBytes),
        waitNanos,
        partitionBytes,
        responseBytes,
        sessions,
        ClientQuota.ofGroup(group.spec().name(), group.spec().quota()),
        group.share());
  }

  public Socket socket() {
    return socket;
  }

  public int metadataPosition() {
    return metadata.position();
  }

  /** Runs an action after each metadata refresh. */
  public void onMetadata(Runnable action) {
    metadataListeners.add(action);
  }

  /** Starts to fetch a partition from an offset. */
  public void assign(int partition, long offset) {
    revoke(partition);
    TopicPartitionState state =
        new TopicPartitionState(partition, offset, group.probe().partition(partition));
    assignment.put(partition, state);
    route(state);
  }

  /** Goes on from another offset of an assigned partition, and has the next commit say so. */
  void seek(int partition, long offset) {
    assign(partition, offset);
    markMoved(assignment.get(partition));
    afterSeek.run();
  }

  /** Runs an action whenever a position has moved without a poll. */
  void afterSeek(Runnable action) {
    afterSeek = action;
  }

  boolean isAssigned(int partition) {
    return assignment.containsKey(partition);
  }

  private void markMoved(TopicPartitionState state) {
    if (!state.moved) {
      state.moved = true;
      moved.add(state);
    }
  }

  /** Stops fetching a partition, and drops what is buffered of it. */
  public void revoke(int partition) {
    TopicPartitionState state = assignment.remove(partition);
    if (state != null) {
      state.leave();
      dropBuffered(state);
      sendWaiting();
    }
  }

  private void dropBuffered(TopicPartitionState state) {
    bufferedRecords -= state.fetched - state.position;
    state.fetched = state.position;
    state.unbuffer();
  }

  /** The next offset that {@link #poll} will return of an assigned partition. */
  public long position(int partition) {
    return requireNonNull(assignment.get(partition)).position;
  }

  void forEachPosition(BiConsumer<Integer, Long> visitor) {
    assignment.values().forEach(state -> visitor.accept(state.partition, state.position));
  }

  /** Hands out buffered records, and returns how many. */
  public int poll(int maxRecords) {

    int polled = 0;
    if (shared != null) {
      shared.finishRecordsInHand();
    }
    workNanos += firstBuffered == null ? 0 : assignment.size() * costs.pollPartition;
    while (firstBuffered != null && polled < maxRecords) {
      TopicPartitionState state = firstBuffered;
      if (state.position < state.fetched) {
        polled += handOut(state, maxRecords - polled);
        markMoved(state);
      }
      if (state.position == state.fetched) {
        firstBuffered = state.nextBuffered;
        state.listed = false;
        state.unbuffer();
      } else if (prefetch == Prefetch.QUEUE) {
        // One queue holds all partitions in order of arrival, so none keeps the others waiting.
        firstBuffered = state.nextBuffered;
        list(state);
      }
    }
    sendWaiting();
    if (shared != null) {
      shared.afterPoll(polled);
    }
    return polled;
  }

  /** Hands out one partition's records, passing over markers and what was aborted. */
  private int handOut(TopicPartitionState state, int most) {
    PartitionLog log = requireNonNull(state.log);
    Gaps gaps = log.gaps(limits.limit() == ReadLimit.LAST_STABLE_OFFSET);
    long first = state.position;
    int records = 0;
    while (state.position < state.fetched) {
      long from = state.position;
      long nextRecord = gaps == null ? from : gaps.nextRecord(from);
      if (nextRecord > from) {
        state.position = Math.min(state.fetched, nextRecord);
        state.probe.onSkipped(from, state.position);
        continue;
      }
      if (records == most) {
        break;
      }
      long end = gaps == null ? state.fetched : Math.min(state.fetched, gaps.nextGap(from));
      int count = (int) Math.min(most - records, end - from);
      state.position += count;
      records += count;
      workNanos += count * costs.record;
      state.probe.onPolled(log, from, state.position, context.now() + (long) workNanos);
      if (output != null) {
        output.onPolled(state.partition, log, from, state.position);
      }
    }
    bufferedRecords -= state.position - first;
    return records;
  }

  void sendAfterPoll(ConsumerFetchSession session) {
    if (!session.awaitsPoll) {
      session.awaitsPoll = true;
      sendingAfterPoll.add(session);
    }
  }

  private void sendWaiting() {
    int kept = 0;
    for (int i = 0; i < sendingAfterPoll.size(); i++) {
      ConsumerFetchSession session = sendingAfterPoll.get(i);
      session.awaitsPoll = session.sendAfterPoll();
      if (session.awaitsPoll) {
        sendingAfterPoll.set(kept++, session);
      }
    }
    sendingAfterPoll.size(kept);
  }

  boolean isQueueFull() {
    return bufferedRecords >= queueRecords;
  }

  /** The partitions whose position has changed since the last call; some may have been revoked. */
  public int[] takeMoved() {
    int[] partitions = new int[moved.size()];
    for (int i = 0; i < partitions.length; i++) {
      moved.get(i).moved = false;
      partitions[i] = moved.get(i).partition;
    }
    moved.clear();
    return partitions;
  }

  /** The CPU used since the last call, for the caller to run on the consumer's thread. */
  public long takeWorkNanos() {
    long work = (long) workNanos;
    workNanos = 0;
    return work;
  }

  /** Counts the work of building a fetch, and returns when it can be sent. */
  long buildFetch() {
    return spend(costs.request / 2 + assignment.size() * costs.scanPartition);
  }

  void parse(long responseBytes, int partitions) {
    spend(costs.request / 2 + responseBytes * costs.fetchedByte + partitions * costs.dataPartition);
  }

  /** The Java client fetches on the application's thread, and librdkafka on threads of its own. */
  private long spend(double nanos) {
    if (prefetch == Prefetch.QUEUE) {
      return node.cpu().run(context.now(), (long) nanos);
    }
    workNanos += nanos;
    return context.now() + (long) workNanos;
  }

  void buffer(TopicPartitionState state, long records) {
    bufferedRecords += records;
    if (!state.listed) {
      list(state);
    }
  }

  private void list(TopicPartitionState state) {
    state.listed = true;
    state.nextBuffered = null;
    if (firstBuffered == null) {
      firstBuffered = state;
    } else {
      requireNonNull(lastBuffered).nextBuffered = state;
    }
    lastBuffered = state;
  }

  private void reroute(boolean endLeases) {
    unrouted = false;
    for (TopicPartitionState state : assignment.values()) {
      ConsumerFetchSession.Entry entry = state.entry;
      if (entry == null
          || (entry.leaderEpoch == FetchPartition.ANY_REPLICA
              ? endLeases
              : entry.session().broker().id() != leaderOf(state))) {
        route(state);
      }
    }
  }

  private int leaderOf(TopicPartitionState state) {
    return metadata.isKnown()
        ? context.history().leaderAt(state.partition, metadata.position())
        : PartitionState.NO_LEADER;
  }

  private void route(TopicPartitionState state) {
    int leader = leaderOf(state);
    // What is still buffered from elsewhere must be used up before a new session adds to it.
    if (leader == PartitionState.NO_LEADER
        || (state.bufferedFrom != null && prefetch != Prefetch.QUEUE)) {
      awaitMetadata(state);
    } else {
      enter(state, leader, FetchPartition.ANY_EPOCH);
    }
  }

  private void awaitMetadata(TopicPartitionState state) {
    state.leave();
    unrouted = true;
    metadata.refresh();
  }

  private void enter(TopicPartitionState state, int broker, int leaderEpoch) {
    state.leave();
    sessions.computeIfAbsent(broker, this::openSession).enter(state, leaderEpoch);
  }

  private ConsumerFetchSession openSession(int broker) {
    if (shared != null) {
      return shared.add(
          new ShareFetchSession(group, node, this, context.brokers().get(broker), shared));
    }
    ConsumerFetchSession session =
        new ConsumerFetchSession(group, node, this, context.brokers().get(broker));
    if (prefetch == Prefetch.QUEUE && context.now() == 0) {
      // A real consumer starts behind, and a queue that is too small for that never lets it catch
      // up.
      session.backOff((long) node.host().hardware().get(GroupCost.CONSUMER_START));
    }
    return session;
  }

  void onRefused(ConsumerFetchSession.Entry entry) {
    TopicPartitionState state = entry.state;
    switch (entry.outcome) {
      case DIVERGED -> {
        state.leave();
        dropBuffered(state);
        state.position = state.fetched = Math.min(state.position, entry.endOffset);
        state.probe.onTruncated(entry.endOffset);
        route(state);
      }
      case OFFSET_OUT_OF_RANGE -> goOnAfterDeletion(entry);
      case REDIRECTED -> enter(state, entry.redirectTo, FetchPartition.ANY_REPLICA);
      default -> awaitMetadata(state);
    }
  }

  /** Compaction leaves no error, so the consumer goes on with the next record that is left. */
  private void goOnAfterDeletion(ConsumerFetchSession.Entry entry) {
    TopicPartitionState state = entry.state;
    if (state.fetched >= requireNonNull(entry.log).start().expired().offset()) {
      state.probe.onSkipped(state.position, entry.endOffset);
      seek(state.partition, entry.endOffset);
    } else {
      long offset =
          group.settings().resetsToLatest()
              ? Math.max(entry.endOffset, entry.highWatermark)
              : entry.endOffset;
      state.probe.onExpired(state.position, offset);
      seek(state.partition, offset);
    }
  }

  void onLost(ConsumerFetchSession session) {
    for (TopicPartitionState state : assignment.values()) {
      if (state.entry != null && state.entry.session() == session) {
        awaitMetadata(state);
      }
    }
  }
}
