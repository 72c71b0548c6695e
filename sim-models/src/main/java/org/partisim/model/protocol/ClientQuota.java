package org.partisim.model.protocol;

import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;

/**
 * The bytes a second that each broker allows the clients of one scenario entry together.
 *
 * @param bytesPerSecond 0 is no limit
 */
public record ClientQuota(ResourceId id, double bytesPerSecond) {
  public static final ClientQuota NONE = ofProducers("", 0);

  public static ClientQuota ofProducers(String entry, double bytesPerSecond) {
    return new ClientQuota(ResourceId.ofEntry(ResourceKind.PRODUCER_QUOTA, entry), bytesPerSecond);
  }

  public static ClientQuota ofGroup(String entry, double bytesPerSecond) {
    return new ClientQuota(ResourceId.ofEntry(ResourceKind.CONSUMER_QUOTA, entry), bytesPerSecond);
  }

  /** As a resource of one broker. */
  public ResourceId on(String broker) {
    return new ResourceId(id.kind(), id.entry(), broker, "");
  }
}
