package org.partisim.model.spec;

/**
 * Something done to the cluster at a set time.
 *
 * @param subject the target ({@code broker-2}, {@code broker}, {@code controller}, {@code
 *     controller-2}, {@code zone-1}), group or topic acted on; empty where the action needs none
 * @param amount what the action says it is; 0 where it takes none
 */
public record EventSpec(String name, long atNanos, Action action, String subject, long amount) {
  /** The kinds of event. */
  public enum Action {
    KILL,
    FREEZE,
    SHUTDOWN,
    START,
    ISOLATE,
    HEAL,
    /** The amount is the nanoseconds added to each produce response. */
    SLOW,
    /** Of a group, or of the brokers without a subject. The amount is the pause in nanoseconds. */
    ROLLING_RESTART,
    ADD_CONSUMER,
    STOP_CONSUMER,
    KILL_CONSUMER,
    /** The amount is the new partition count. */
    ADD_PARTITIONS,
    /** The amount is the throttle in bytes per second, as for the next two; 0 is none. */
    ADD_BROKER,
    /** Removes the target, or the newest broker without one. */
    REMOVE_BROKER,
    REASSIGN
  }

  public static EventSpec of(long atNanos, Action action, String subject) {
    return new EventSpec(Names.of(action), atNanos, action, subject, 0);
  }
}
