package org.partisim.model.client.producer;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.metadata.Topic;
import org.partisim.model.metadata.TopicFamily;

/**
 * A producer's partition queues and the brokers that they go to, by its own metadata.
 *
 * <p>A lane numbers a partition among all of the producer's topics: Kafka's partition number times
 * the topic count, plus the topic. Lanes keep their numbers when partitions are added.
 */
final class Routes {
  final int topicCount;
  final Readiness readiness = new Readiness();
  final Destination nowhere;

  /** By their index, so {@link #nowhere} comes first. */
  final List<Destination> destinations = new ArrayList<>();

  /** The queues used so far, which each pass of the sender scans. */
  final List<PartitionQueue> used = new ArrayList<>();

  /** Partitions per topic. */
  int partitions;

  private final History history;
  private final int maxInFlight;
  private final List<Topic> topics;
  private final Int2ObjectOpenHashMap<Destination> byBroker = new Int2ObjectOpenHashMap<>();
  private @Nullable PartitionQueue[] byLane;
  private int position;

  Routes(History history, TopicFamily family, int maxInFlight) {
    this.maxInFlight = maxInFlight;
    nowhere = to(PartitionState.NO_LEADER);
    this.history = history;
    topics = family.topics();
    topicCount = topics.size();
    partitions = family.spec().partitions();
    byLane = new PartitionQueue[partitions * topicCount];
  }

  PartitionQueue queue(int lane) {
    PartitionQueue queue = byLane[lane];
    return queue != null ? queue : create(lane);
  }

  private PartitionQueue create(int lane) {
    PartitionState state = stateOf(lane);
    PartitionQueue queue = new PartitionQueue(state.partition(), to(state.leader()));
    queue.leaderEpoch = state.leaderEpoch();
    queue.destination.countQueues(1);
    used.add(queue);
    byLane[lane] = queue;
    return queue;
  }

  private PartitionState stateOf(int lane) {
    return requireNonNull(
        history.stateAt(topics.get(lane % topicCount).partition(lane / topicCount), position));
  }

  boolean hasLeader(int lane) {
    PartitionQueue queue = byLane[lane];
    return queue != null
        ? queue.destination != nowhere
        : position == 0 || stateOf(lane).leader() != PartitionState.NO_LEADER;
  }

  int leaderOf(int lane) {
    PartitionQueue queue = byLane[lane];
    return queue != null ? queue.destination.broker : stateOf(lane).leader();
  }

  /** Whether the next record may need a broker that it has not yet sent to. */
  boolean mayGrow(int brokers) {
    return used.size() < partitions * topicCount && destinations.size() <= brokers;
  }

  /** Visits the queues that have batches. */
  void forEachActive(Consumer<PartitionQueue> action) {
    for (Destination destination : destinations) {
      for (PartitionQueue queue = destination.firstActive();
          queue != null;
          queue = queue.nextActive) {
        action.accept(queue);
      }
    }
  }

  @Nullable Destination existingTo(int broker) {
    return byBroker.get(broker);
  }

  private Destination to(int broker) {

    return byBroker.computeIfAbsent(
        broker,
        id -> {
          Destination destination = new Destination(id, readiness, maxInFlight);
          destinations.add(destination);
          return destination;
        });
  }

  /** Takes in newer metadata, and returns the queues whose leader it changed. */
  List<PartitionQueue> update(int newPosition) {
    position = newPosition;
    partitions = history.partitionCount(topics.get(topicCount - 1), position);
    if (partitions * topicCount > byLane.length) {
      byLane = Arrays.copyOf(byLane, partitions * topicCount);
    }
    List<@Nullable PartitionState> states = new ArrayList<>();
    for (PartitionQueue queue : used) {
      states.add(history.changeBefore(queue.partition, position));
    }
    return redirect(used, states);
  }

  /** Moves queues to the leaders of newer states, and returns those that moved. */
  List<PartitionQueue> redirect(
      List<PartitionQueue> queues, List<@Nullable PartitionState> states) {
    List<PartitionQueue> moved = new ArrayList<>();
    Set<Destination> left = new LinkedHashSet<>();
    for (int i = 0; i < queues.size(); i++) {
      PartitionQueue queue = queues.get(i);
      PartitionState state = states.get(i);
      if (state != null && state.leaderEpoch() > queue.leaderEpoch) {
        queue.leaderEpoch = state.leaderEpoch();
        if (state.leader() != queue.destination.broker) {
          left.add(queue.destination);
          queue.destination.countQueues(-1);
          queue.destination = to(state.leader());
          queue.destination.countQueues(1);
          moved.add(queue);
        }
      }
    }
    left.forEach(destination -> destination.retain(queue -> queue.destination == destination));
    moved.stream()
        .filter(queue -> queue.size > 0)
        .forEach(queue -> queue.destination.activate(queue));
    return moved;
  }
}
