package org.partisim.model.metadata;

import java.util.ArrayList;
import java.util.List;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;
import org.partisim.model.spec.TopicSpec;
import org.partisim.model.workload.Retention;

/** The topics that one entry of a scenario describes, with the settings that they share. */
public final class TopicFamily {
  private final TopicSpec spec;
  private final Settings settings;
  private final boolean internal;
  private final Retention retention;
  private final int minIsr;
  private final long flushRecords;
  private final long flushNanos;
  private final List<Topic> topics = new ArrayList<>();

  TopicFamily(Scenario scenario, TopicSpec spec, boolean internal) {
    this.spec = spec;
    this.settings = scenario.cluster().settings().forTopic(spec.config());
    this.internal = internal;
    retention = new Retention(scenario, spec);
    int stated = settings.integer(Setting.MIN_INSYNC_REPLICAS);
    minIsr =
        internal || settings.kafka().has(Feature.EFFECTIVE_MIN_ISR)
            ? Math.min(spec.replication(), stated)
            : stated;
    flushRecords = settings.number(Setting.FLUSH_MESSAGES);
    flushNanos = settings.nanos(Setting.FLUSH_MS);
  }

  public TopicSpec spec() {
    return spec;
  }

  public Settings settings() {
    return settings;
  }

  /** Whether it is Kafka's own, and so left out of partition and record counts. */
  public boolean isInternal() {
    return internal;
  }

  /** {@code min.insync.replicas}, capped at the replica count where Kafka does that. */
  public int minIsr() {
    return minIsr;
  }

  public Retention retention() {
    return retention;
  }

  public long flushRecords() {
    return flushRecords;
  }

  public long flushNanos() {
    return flushNanos;
  }

  public List<Topic> topics() {
    return topics;
  }
}
