package org.partisim.model.spec;

/** The client library, which decides key hashing, keyless partitioning and some defaults. */
public enum Client {
  JAVA,
  LIBRDKAFKA
}
