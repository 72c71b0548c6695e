package org.partisim.model.profile;

/** Who rents out a machine. */
public enum Provider {
  /** Amazon EC2. */
  AWS,
  /** Amazon Managed Streaming for Apache Kafka. */
  MSK,
  /** Google Cloud. */
  GCP,
  /** Microsoft Azure. */
  AZURE,
  /** A machine that is in no provider's catalogue. */
  NONE;

  /** Whether the brokers' price includes the controllers and the replication between zones. */
  public boolean isManaged() {
    return this == MSK;
  }
}
