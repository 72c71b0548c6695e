package org.partisim.model.spec;

/** A Kafka release. What it does differently is in {@link Feature} and {@link Setting}. */
public record KafkaVersion(int major, int minor) {
  public boolean atLeast(KafkaVersion other) {
    return major != other.major ? major > other.major : minor >= other.minor;
  }

  public boolean has(Feature feature) {
    return atLeast(feature.since());
  }

  @Override
  public String toString() {
    return major + "." + minor;
  }
}
