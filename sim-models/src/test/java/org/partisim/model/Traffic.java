package org.partisim.model;

import static org.partisim.core.Time.SECOND;

import org.partisim.model.profile.Figure;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** Small scenarios for tests of the data path. */
public final class Traffic {
  public static final ClusterSpec CLUSTER = ClusterSpec.of(MetadataMode.KRAFT, 3);

  private Traffic() {}

  public static Rate perSecond(double records) {
    return new Rate.Constant(records);
  }

  public static ProducerSpec producer(Rate rate) {
    return ProducerSpec.of("p", "t", rate, 1000);
  }

  /** Five measured seconds of one producer entry on topic t, with three replicas. */
  public static Scenario scenario(ClusterSpec cluster, int partitions, ProducerSpec producer) {
    return Scenario.of(cluster, TopicSpec.of("t", partitions, 3))
        .withTimes(7 * SECOND, 2 * SECOND)
        .withProducers(producer);
  }

  /** The records in producers' buffers or in flight, counted batch by batch. */
  public static long buffered(Simulator simulator) {
    long[] records = {0};
    simulator
        .cluster()
        .producers()
        .forEach(entry -> entry.forEachUnsettled(batch -> records[0] += batch.records));
    return records[0];
  }

  /** A cluster whose page cache is too small to hide a slow disk from a short run. */
  public static ClusterSpec withFigure(Figure figure, double value) {
    return CLUSTER.withHardware(
        CLUSTER
            .hardware()
            .with(Machine.MEMORY, 7e9)
            .with(Machine.HEAP, 6.25e9)
            .with(figure, value));
  }
}
