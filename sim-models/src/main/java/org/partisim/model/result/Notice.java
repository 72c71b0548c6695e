package org.partisim.model.result;

import java.util.List;
import org.partisim.model.profile.Machine;

/** Something that a reader of a result must know. The outer layer puts it into words. */
public sealed interface Notice {
  /**
   * More is asked of a resource than it can do, for long enough to matter.
   *
   * @param load what is asked, as a multiple of its capacity
   */
  record Overloaded(ResourceId resource, double load) implements Notice {}

  /**
   * A backlog was still growing when the run ended.
   *
   * @param share of what flowed into it, the part that got through
   */
  record BacklogGrows(Backlog backlog, String name, double share) implements Notice {}

  /** The kinds of backlog. Each but {@link #REPLICATION} comes with its owner's name. */
  enum Backlog {
    PRODUCER,
    GROUP,
    REPLICATION,
    DISK
  }

  /** A group's processing alone keeps this many consumers busy, and it has no more. */
  record TooFewConsumers(String group, double busy) implements Notice {}

  /** The records of one key need {@code load} times one consumer's time. */
  record KeyOverloadsConsumer(String group, double load) implements Notice {}

  /**
   * Some partitions of a topic refuse their producers' writes, although the fault has settled.
   *
   * @param inSync the fewest replicas that one of them has in sync, where that is the cause
   */
  record CannotWrite(
      String topic, int partitions, WriteBlock cause, int inSync, int minIsr, int replication)
      implements Notice {}

  /** Why a partition refuses writes. */
  enum WriteBlock {
    MIN_INSYNC_REPLICAS,
    NO_REPLICA,
    NO_CONTROLLER
  }

  /** The scenario's duration was too short to tell the verdict, so the run went on for so long. */
  record Extended(double seconds) implements Notice {}

  /** Fast-forward skipped a share of the scenario's duration, and simulated so many seconds. */
  record Skipped(double share, double simulatedSeconds) implements Notice {}

  /** The run ended before an event had played out, which leaves these metrics empty. */
  record EventUnfinished(String event, List<Metric> metrics) implements Notice {}

  /** The run ended before an operation did, so its length is projected from its pace. */
  record Projected(String event, Metric metric, double millis) implements Notice {}

  /**
   * A move copies no faster than new records arrive for the moving partitions, so it never ends.
   *
   * @param throttle in bytes per second, as is {@code inflow}; 0 if the move has none
   */
  record MoveNeverEnds(String event, long throttle, double inflow) implements Notice {}

  /** A replaying group reads no faster than new records arrive. */
  record ReplayNeverEnds(String event, String group) implements Notice {}

  /** Retention deleted records before a group had read them. */
  record RecordsExpired(String group, long records) implements Notice {}

  /** The locks of a share group ran out so often that it gave records up. */
  record RecordsGivenUp(String group, long records) implements Notice {}

  /**
   * An event could not apply, wholly or in part.
   *
   * @param count the replicas or partitions that the reason speaks of, or 0
   */
  record EventRefused(String event, String target, Refusal reason, int count) implements Notice {}

  /** Why an event could not apply. */
  enum Refusal {
    NOT_RUNNING,
    NOT_STOPPED,
    NOT_ISOLATED,
    NOT_A_BROKER,
    NO_SUCH_BROKER,
    TOO_FEW_BROKERS,
    ALSO_A_CONTROLLER,
    /** Too few brokers were running to take the replicas of one that was to be removed. */
    NO_RECEIVERS,
    HAS_THE_PARTITIONS,
    NO_CONSUMERS
  }

  /** One partition took {@code share} of its topic's records. */
  record HotPartition(String topic, int partition, double share, int partitions)
      implements Notice {}

  /** A producer keeps up, but after a brief stall would stay at this many records a second. */
  record NearCliff(String producer, double collapsedPerSecond) implements Notice {}

  /** Some writes were still waiting at the end, and latency counts their wait so far. */
  record WritesStillWaiting(String producer) implements Notice {}

  /** The producer sends as fast as it can, so its latency is the time to drain a full buffer. */
  record SendsAtFullSpeed(String producer) implements Notice {}

  /** The producer's {@code send} blocked for a time, and it caught up again. */
  record FellBehind(String producer) implements Notice {}

  /** Consumers left the group because a batch outlasted {@code max.poll.interval.ms}. */
  record PollOverrun(String group) implements Notice {}

  /** Some consumers end the run without a partition. */
  record IdleConsumers(String group, int idle, int consumers, int partitions) implements Notice {}

  /**
   * The fullest broker's disk is too small for what retention keeps.
   *
   * @param neededBytes infinite if nothing is ever deleted
   * @param hours until an empty disk is full
   * @param onePartition whether one partition alone outgrows a disk
   */
  record DiskFills(double diskBytes, double neededBytes, double hours, boolean onePartition)
      implements Notice {}

  /** A broker needs more than one of its machine's limits allows. */
  record LimitExceeded(Machine limit, double needed, double allowed) implements Notice {}

  /** An autoscaler ends the run held back by one of its options. */
  record AutoscalerCapped(String subject, String option) implements Notice {}

  /** No group reads a topic that has an autoscaler. */
  record AutoscalerWithoutLag(String topic) implements Notice {}

  /** A topic's autoscaler would take partitions away, which Kafka cannot do. */
  record FewerPartitionsWouldDo(String topic, int partitions, int enough) implements Notice {}
}
