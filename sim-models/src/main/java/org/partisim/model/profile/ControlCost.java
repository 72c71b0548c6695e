package org.partisim.model.profile;

/** What the control plane's work costs. The values are in {@code control-costs.yaml}. */
public enum ControlCost implements Figure {
  PROCESS_START("CPU to start a server's JVM, before it loads anything."),
  SHUTDOWN_START("CPU from the signal to a broker's request for a controlled shutdown."),
  CONTROL_MESSAGE("Server's CPU per heartbeat, ping or fetch of the metadata log."),
  KRAFT_BROKER_CHANGE(
      "KRaft controller's CPU to fence, unfence or drain a broker, beside its records."),
  KRAFT_RECORD("KRaft controller's CPU per record decided, applied and serialised."),
  KRAFT_REPLAY_RECORD(
      "CPU per metadata record or snapshot partition replayed by a broker or standby."),
  KRAFT_COPY_PARTITION(
      "Broker's CPU per partition of a changed topic, to build a new metadata image."),
  ZK_BROKER_CHANGE(
      "ZooKeeper controller's CPU per change in the live brokers, beside its partitions."),
  ZK_CONTROLLED_SHUTDOWN(
      "ZooKeeper controller's CPU per request for a controlled shutdown, beside its partitions."),
  ZK_CONTROLLER_START(
      "CPU for a broker to become the ZooKeeper controller, beside its partitions."),
  ZK_LOAD_PARTITION("New ZooKeeper controller's CPU per replica entered in its state machines."),
  ZK_CHANGE_PARTITION("ZooKeeper controller's CPU per partition whose state it changes."),
  ZK_CLIENT_REQUEST("Client's CPU per ZooKeeper request, its JSON included."),
  ZK_SERVER_REQUEST("ZooKeeper server's CPU per request."),
  ZK_SEND_PARTITION("ZooKeeper controller's CPU per partition serialised for one broker."),
  LEADER_AND_ISR_PARTITION("Broker's CPU per partition of a LeaderAndIsr request, changed or not."),
  UPDATE_METADATA_PARTITION("Broker's CPU per partition of an UpdateMetadata request."),
  COLD_SLOWDOWN(
      Quantity.NUMBER,
      "How many times slower per-partition failover code is before the JVM compiles it."),
  WARM_UP_PARTITIONS(
      Quantity.NUMBER, "Partitions after which that code has lost 63% of its slowness.");

  private final Quantity quantity;
  private final String meaning;

  ControlCost(String meaning) {
    this(Quantity.TIME, meaning);
  }

  ControlCost(Quantity quantity, String meaning) {
    this.quantity = quantity;
    this.meaning = meaning;
  }

  @Override
  public Quantity quantity() {
    return quantity;
  }

  @Override
  public String meaning() {
    return meaning;
  }
}
