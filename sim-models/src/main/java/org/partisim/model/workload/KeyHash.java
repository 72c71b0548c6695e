package org.partisim.model.workload;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import org.partisim.model.spec.Client;

/** The partition that a client library picks for a key. */
public final class KeyHash {
  private static final int SEED = 0x9747b28c;
  private static final int MULTIPLIER = 0x5bd1e995;

  private KeyHash() {}

  public static int partition(Client client, byte[] key, int partitions) {
    return Integer.remainderUnsigned(of(client, key), partitions);
  }

  /** A key's hash, as an unsigned number. */
  static int of(Client client, byte[] key) {
    if (client == Client.JAVA) {
      // The sign bit is cleared, which is not the absolute value.
      return murmur2(key) & Integer.MAX_VALUE;
    }
    CRC32 crc = new CRC32();
    crc.update(key);
    return (int) crc.getValue();
  }

  /** Austin Appleby's 32-bit MurmurHash2, with Kafka's seed. */
  private static int murmur2(byte[] key) {
    ByteBuffer bytes = ByteBuffer.wrap(key).order(ByteOrder.LITTLE_ENDIAN);
    int hash = SEED ^ key.length;
    while (bytes.remaining() >= Integer.BYTES) {
      int word = bytes.getInt() * MULTIPLIER;
      hash = (hash * MULTIPLIER) ^ ((word ^ (word >>> 24)) * MULTIPLIER);
    }
    if (bytes.hasRemaining()) {
      for (int shift = 0; bytes.hasRemaining(); shift += Byte.SIZE) {
        hash ^= Byte.toUnsignedInt(bytes.get()) << shift;
      }
      hash *= MULTIPLIER;
    }
    hash = (hash ^ (hash >>> 13)) * MULTIPLIER;
    return hash ^ (hash >>> 15);
  }
}
