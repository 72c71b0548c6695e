package org.partisim.model.spec;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.model.profile.Hardware;

/**
 * A consumer group; each member has its own machine.
 *
 * @param topics names of {@link TopicSpec}s
 * @param processingNanos the application's time per record
 * @param commitEveryPoll whether offsets are committed after each poll instead of on a timer
 * @param staticMembers whether each member has a {@code group.instance.id}
 * @param roundTripNanos to every broker; 0 leaves it to the brokers' hardware
 * @param lagLimit the lag in records above which time is counted against the group
 */
@RecordBuilder
public record GroupSpec(
    String name,
    List<String> topics,
    int consumers,
    long processingNanos,
    boolean commitEveryPoll,
    boolean staticMembers,
    Hardware hardware,
    long roundTripNanos,
    long lagLimit,
    Config config,
    @Nullable ScalingSpec autoscale)
    implements GroupSpecBuilder.With {

  public static final long DEFAULT_LAG_LIMIT = 10_000;

  public static GroupSpec of(String name, String topic, int consumers) {
    return new GroupSpec(
        name,
        List.of(topic),
        consumers,
        0,
        false,
        false,
        Hardware.preset(ClusterSpec.DEFAULT_CLIENT_HARDWARE),
        0,
        DEFAULT_LAG_LIMIT,
        Config.EMPTY,
        null);
  }

  public GroupSpec with(Setting setting, Object value) {
    return withConfig(config.with(setting, value));
  }
}
