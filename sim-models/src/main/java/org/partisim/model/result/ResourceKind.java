package org.partisim.model.result;

/** The kinds of resource that can limit a cluster. */
public enum ResourceKind {
  BROKER_CPU(Layer.BROKER_HARDWARE),
  BROKER_NETWORK_IN(Layer.BROKER_HARDWARE),
  BROKER_NETWORK_OUT(Layer.BROKER_HARDWARE),
  BROKER_DISK(Layer.BROKER_HARDWARE),
  NETWORK_THREADS(Layer.THREAD),
  IO_THREADS(Layer.THREAD),
  /** Appends to one log run one at a time. */
  PARTITION_LOG(Layer.THREAD),
  /** A follower whose responses come back full. */
  REPLICA_FETCHER(Layer.FETCH),
  CONTROLLER_CPU(Layer.CONTROLLER),
  CONTROLLER_NETWORK(Layer.CONTROLLER),
  CONTROLLER_DISK(Layer.CONTROLLER),
  CONTROLLER_THREAD(Layer.CONTROLLER),
  ZOOKEEPER_THREAD(Layer.CONTROLLER),
  /** The application's thread that calls {@code send}. */
  SEND_THREAD(Layer.THREAD),
  SENDER_THREAD(Layer.THREAD),
  PRODUCER_NETWORK(Layer.THREAD),
  /** A connection on which requests queue, because the broker serves one at a time. */
  PRODUCER_CONNECTION(Layer.WAITING),
  /** A buffer used up by nearly empty batches that each reserve a whole {@code batch.size}. */
  PRODUCER_BUFFER(Layer.SETTING),
  /** A broker's limit on the bytes of one producer entry. */
  PRODUCER_QUOTA(Layer.SETTING),
  /** The time for which an application sends nothing, because it waits for a commit. */
  TRANSACTION_COMMIT(Layer.THREAD),
  /** A broker's limit on the bytes of one group. */
  CONSUMER_QUOTA(Layer.SETTING),
  /** The records that a share group may have locked in one partition. */
  RECORD_LOCKS(Layer.SETTING),
  LOG_CLEANER(Layer.THREAD),
  REMOTE_UPLOADS(Layer.THREAD),
  REMOTE_READS(Layer.THREAD),
  POLL_THREAD(Layer.THREAD),
  /** A consumer whose responses come back full, as they also do when its thread is slow. */
  CONSUMER_FETCH(Layer.FETCH),
  /** The limit on copying replicas. Its entry is the event that sets it. */
  REPLICATION_THROTTLE(Layer.SETTING),
  MIN_INSYNC_REPLICAS(Layer.SETTING);

  /**
   * How deep a resource lies. A saturated resource makes those in earlier layers look busy too, so
   * the deepest saturated one is the cause.
   */
  public enum Layer {
    /** Something that fills up whenever what lies behind it is slow. */
    WAITING,
    FETCH,
    /** A thread that only computes, or a client's hardware. */
    THREAD,
    CONTROLLER,
    BROKER_HARDWARE,
    /** A setting whose exhaustion drives hardware to its limit. */
    SETTING
  }

  private final Layer layer;

  ResourceKind(Layer layer) {
    this.layer = layer;
  }

  public Layer layer() {
    return layer;
  }

  /** Whether it is a client's own, so that no choice of brokers changes what it can do. */
  public boolean isClients() {
    return this == SEND_THREAD
        || this == SENDER_THREAD
        || this == PRODUCER_NETWORK
        || this == POLL_THREAD;
  }

  /** Whether it belongs to one producer entry. */
  public boolean isProducers() {
    return (isClients() && !isConsumers()) || this == PRODUCER_QUOTA || this == TRANSACTION_COMMIT;
  }

  /** Whether it belongs to a consumer, and so holds up no producer. */
  public boolean isConsumers() {
    return this == POLL_THREAD
        || this == CONSUMER_FETCH
        || this == CONSUMER_QUOTA
        || this == RECORD_LOCKS;
  }
}
