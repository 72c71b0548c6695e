package org.partisim.model.spec;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;
import org.partisim.model.profile.Hardware;

/**
 * {@code count} alike producer processes, each on its own machine.
 *
 * @param topic a {@link TopicSpec}'s name; traffic is spread evenly over its {@code count} topics
 * @param rate for all {@code count} together
 * @param poisson whether records arrive at random rather than evenly
 * @param compressionRatio a full batch's bytes before over its bytes after, when a codec is set
 * @param concurrency the sends that one process may have outstanding
 * @param quota the bytes a second that each broker takes from all the processes; 0 is no limit
 * @param transactionNanos how long after its first record a transaction commits; 0 for none
 * @param clientVersion the release of a Java client; null for that of the brokers
 * @param roundTripNanos to every broker; 0 leaves it to the brokers' hardware
 */
@RecordBuilder
public record ProducerSpec(
    String name,
    String topic,
    int count,
    Rate rate,
    boolean poisson,
    Distribution recordSize,
    Keys keys,
    int keyBytes,
    double compressionRatio,
    int concurrency,
    double quota,
    long transactionNanos,
    Client client,
    @Nullable KafkaVersion clientVersion,
    Hardware hardware,
    long roundTripNanos,
    Config config)
    implements ProducerSpecBuilder.With {

  public static final int UNLIMITED = Integer.MAX_VALUE;
  public static final int DEFAULT_RECORD_BYTES = 1024;
  public static final int DEFAULT_KEY_BYTES = 8;
  public static final double DEFAULT_COMPRESSION_RATIO = 3;

  /** One default Java producer of keyless records. */
  public static ProducerSpec of(String name, String topic, Rate rate, int recordBytes) {
    return new ProducerSpec(
        name,
        topic,
        1,
        rate,
        true,
        Distribution.fixed(recordBytes),
        Keys.NONE,
        DEFAULT_KEY_BYTES,
        DEFAULT_COMPRESSION_RATIO,
        UNLIMITED,
        0,
        0,
        Client.JAVA,
        null,
        Hardware.preset(ClusterSpec.DEFAULT_CLIENT_HARDWARE),
        0,
        Config.EMPTY);
  }

  public ProducerSpec with(Setting setting, Object value) {
    return withConfig(config.with(setting, value));
  }
}
