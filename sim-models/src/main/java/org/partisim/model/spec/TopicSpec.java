package org.partisim.model.spec;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One topic, or {@code count} alike.
 *
 * @param replicas each partition's brokers, numbered from 0, preferred leader first; when empty,
 *     the controller places them
 * @param weights each partition's share of keyed and keyless traffic, as measured on a real
 *     cluster; when empty, the producers' partitioners decide
 * @param sizeBytes what one copy of each topic holds from before the run, or {@link #FULL}
 */
@RecordBuilder
public record TopicSpec(
    String name,
    int count,
    int partitions,
    int replication,
    List<List<Integer>> replicas,
    List<Double> weights,
    long sizeBytes,
    Config config,
    @Nullable ScalingSpec autoscale)
    implements TopicSpecBuilder.With {

  /** In place of a size: what retention holds at the mean offered rate. */
  public static final long FULL = -1;

  public static TopicSpec of(String name, int partitions, int replication) {
    return new TopicSpec(
        name, 1, partitions, replication, List.of(), List.of(), FULL, Config.EMPTY, null);
  }

  public TopicSpec with(Setting setting, Object value) {
    return withConfig(config.with(setting, value));
  }
}
