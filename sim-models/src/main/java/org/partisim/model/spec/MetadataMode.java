package org.partisim.model.spec;

/** Where the cluster keeps its metadata. */
public enum MetadataMode {
  KRAFT,
  KRAFT_COMBINED,
  ZOOKEEPER;

  public KafkaVersion oldest() {
    return this == ZOOKEEPER ? new KafkaVersion(1, 0) : new KafkaVersion(2, 8);
  }

  public KafkaVersion newest() {
    return this == ZOOKEEPER ? new KafkaVersion(3, 9) : new KafkaVersion(4, 4);
  }
}
