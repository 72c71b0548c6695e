package org.partisim.model.profile;

/** What a broker pays to change its replicas. The values are in {@code replica-costs.yaml}. */
public enum ReplicaCost implements Figure {
  BECOME_LEADER(
      "CPU per partition that a broker starts to lead in a new epoch, beside its fsyncs."),
  BECOME_FOLLOWER("CPU per partition that a broker starts to follow in a new epoch."),
  UPDATE_REPLICA("CPU per partition whose ISR changed within an epoch."),
  CREATE_LOG("CPU to create or delete a replica's log."),
  LOAD_LOG("CPU to open or close a log."),
  ROLL_SEGMENT("Delay while a log rolls a segment and holds its lock."),
  LOAD_SEGMENT("CPU to load each segment of a log beyond its first."),
  RECOVER_KIB("CPU per KiB rescanned after a crash.");

  private final String meaning;

  ReplicaCost(String meaning) {
    this.meaning = meaning;
  }

  @Override
  public Quantity quantity() {
    return Quantity.TIME;
  }

  @Override
  public String meaning() {
    return meaning;
  }
}
