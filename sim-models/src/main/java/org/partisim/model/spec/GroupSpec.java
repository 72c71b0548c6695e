package org.partisim.model.spec;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.model.profile.Hardware;

/**
 * A consumer group; each member has its own machine.
 *
 * @param topics names of {@link TopicSpec}s
 * @param processing the application's time per record, in nanoseconds
 * @param quota the bytes a second that each broker gives all the members; 0 is no limit
 * @param clientVersion the release of a Java client; null for that of the brokers
 * @param staticMembers whether each member has a {@code group.instance.id}
 * @param roundTripNanos to every broker; 0 leaves it to the brokers' hardware
 * @param lagLimit the lag in records above which time is counted against the group
 */
@RecordBuilder
public record GroupSpec(
    String name,
    List<String> topics,
    Type type,
    int consumers,
    Distribution processing,
    Commit commit,
    double quota,
    @Nullable OutputSpec output,
    boolean staticMembers,
    Client client,
    @Nullable KafkaVersion clientVersion,
    Hardware hardware,
    long roundTripNanos,
    long lagLimit,
    Config config,
    @Nullable ScalingSpec autoscale)
    implements GroupSpecBuilder.With {

  public static final long DEFAULT_LAG_LIMIT = 10_000;

  /** How the members divide the records. */
  public enum Type {
    /** Each partition has one reader. */
    CONSUMER,
    /** Members share partitions, and lock the records that they take (KIP-932). */
    SHARE
  }

  /** When a consumer commits its offsets. */
  public enum Commit {
    /** On a timer. */
    AUTO,
    /** After each poll, without waiting for the answer. */
    EVERY_POLL,
    /** After each poll, and the next waits for the answer. */
    SYNC
  }

  public static GroupSpec of(String name, String topic, int consumers) {
    return new GroupSpec(
        name,
        List.of(topic),
        Type.CONSUMER,
        consumers,
        Distribution.fixed(0),
        Commit.AUTO,
        0,
        null,
        false,
        Client.JAVA,
        null,
        Hardware.preset(ClusterSpec.DEFAULT_CLIENT_HARDWARE),
        0,
        DEFAULT_LAG_LIMIT,
        Config.EMPTY,
        null);
  }

  public boolean isShare() {
    return type == Type.SHARE;
  }

  /** Whether it commits its offsets in the transactions of its output. */
  public boolean commitsInTransactions() {
    return output != null && output.transactionNanos() > 0;
  }

  /** The mean time to process a record. */
  public long processingNanos() {
    return Math.round(processing.mean());
  }

  public GroupSpec withProcessingNanos(long nanos) {
    return withProcessing(Distribution.fixed((double) nanos));
  }

  public GroupSpec with(Setting setting, Object value) {
    return withConfig(config.with(setting, value));
  }
}
