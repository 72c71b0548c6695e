package org.partisim.model.client;

import static org.partisim.core.Time.NEVER;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.core.RandomStream;
import org.partisim.core.Routine;
import org.partisim.model.infra.Backoff;
import org.partisim.model.infra.Call;
import org.partisim.model.infra.Connection;
import org.partisim.model.infra.Node;
import org.partisim.model.infra.Socket;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.profile.DataCost;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.Wire;
import org.partisim.model.spec.Settings;

/**
 * A client's cached metadata: a position in the history that moves only when a broker answers
 * (Metadata, NetworkClient). Refreshes are spaced by the retry backoff, which grows while they
 * bring nothing new.
 */
public final class ClientMetadata {
  /** The client that owns it. */
  public interface Owner {
    /** Its own connection to a broker, if it has made one. */
    @Nullable Connection connectionTo(int broker);

    /** After each answer, with or without news. */
    void onMetadata(boolean changed);
  }

  private final ClientContext context;
  private final Node node;
  private final Socket socket;
  private final List<TopicFamily> families;
  private final Owner owner;
  private final Backoff backoff;
  private final long maxAgeNanos;
  private final double partitionNanos;
  private final RandomStream random;
  private final Int2ObjectOpenHashMap<Connection> connections = new Int2ObjectOpenHashMap<>(2);
  private final Routine timer;
  private int position;
  private boolean known;
  private boolean asking;
  private boolean wanted;
  private int fruitless;
  private long answeredAt = -NEVER;

  public ClientMetadata(
      ClientContext context,
      Node node,
      Settings settings,
      Socket socket,
      List<TopicFamily> families,
      Owner owner) {
    this.context = context;
    this.node = node;
    this.socket = socket;
    this.families = families;
    this.owner = owner;
    backoff = ClientSettings.retryBackoff(settings);
    maxAgeNanos = Math.max(backoff.initialNanos(), ClientSettings.metadataAgeNanos(settings));
    partitionNanos = node.host().hardware().cpuNanos(DataCost.METADATA_PARTITION);
    random = context.simulation().random("metadata of " + node.name());
    timer = new Routine(maxAgeNanos, this::ask, () -> wanted || lacksPartitions());
    context.simulation().scenarioClock().enrol(timer);
    node.onStop(() -> context.simulation().scenarioClock().retire(timer));
  }

  /** Whether its topics have grown, which only a refresh can tell it. */
  private boolean lacksPartitions() {
    History history = context.history();
    return position < history.end()
        && families.stream()
            .flatMap(family -> family.topics().stream())
            .anyMatch(topic -> history.partitionCount(topic, position) < topic.partitionCount());
  }

  /** Starts as a client that has been running: it knows the first states, from some time ago. */
  public void startInformed() {
    known = true;
    context.simulation().after(random.nextLong(maxAgeNanos), timer);
  }

  public boolean isKnown() {
    return known;
  }

  public int position() {
    return position;
  }

  /** Asks for fresh metadata as soon as the backoff allows. */
  public void refresh() {
    if (asking || !node.isRunning()) {
      return;
    }
    wanted = true;
    long at = Math.max(context.now(), answeredAt + backoff.nanos(Math.max(1, fruitless), random));
    if (!timer.isScheduled()
        || timer.time() > Math.max(at, answeredAt + backoff.maxNanos() * 6 / 5)) {
      context.simulation().at(at, timer);
    }
  }

  private void ask() {
    asking = true;
    wanted = false;
    BrokerProcess broker = context.brokers().get(leastLoaded());
    int partitions = 0;
    long bytes = 0;
    for (TopicFamily family : families) {
      int count = family.topics().size() * family.topics().get(0).partitionCount();
      partitions += count;
      bytes += Wire.metadataResponse(count, family.spec().replication());
    }
    int described = partitions;
    long responseBytes = bytes;
    Connection connection =
        connections.computeIfAbsent(
            broker.id(), id -> new Connection(context.network(), node, broker.node(), socket));
    connection.send(
        new Call<Integer>(
            call ->
                call.answer(
                    broker.servedPosition(),
                    broker.data().describe(described, responseBytes),
                    responseBytes),
            served ->
                node.after(
                    node.cpu().run(context.now(), (long) (described * partitionNanos))
                        - context.now(),
                    () -> learn(served)),
            () -> {
              finishAsking(false);
              refresh();
            }),
        Wire.METADATA_REQUEST);
  }

  /**
   * A connected broker with the fewest requests in flight, or else any that has not just failed.
   */
  private int leastLoaded() {
    int count = context.brokers().size();
    int start = random.nextInt(count);
    int best = start;
    int least = Integer.MAX_VALUE;
    for (int i = 0; i < count && least > 0; i++) {
      int id = (start + i) % count;
      Connection own = connections.get(id);
      Connection data = owner.connectionTo(id);
      int load;
      if ((data != null && data.hasFailed()) || (own != null && own.hasFailed())) {
        load = Integer.MAX_VALUE - 1;
      } else {
        load = data != null && data.isOpen() ? data.inFlight() : Integer.MAX_VALUE - 2;
      }
      if (load < least) {
        least = load;
        best = id;
      }
    }
    return best;
  }

  private void learn(int served) {
    boolean changed = !known || served > position;
    known = true;
    position = Math.max(position, served);
    finishAsking(changed);
    context.simulation().after(maxAgeNanos, timer);
    owner.onMetadata(changed);
  }

  private void finishAsking(boolean news) {
    asking = false;
    // After a quiet spell, the answers before it say nothing about the trouble that starts now.
    boolean fresh = context.now() - answeredAt > 10 * backoff.maxNanos();
    fruitless = news ? 0 : fresh ? 1 : fruitless + 1;
    answeredAt = context.now();
  }
}
