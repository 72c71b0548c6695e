package org.partisim.model.metadata;

import static org.partisim.core.Time.NEVER;

import java.util.ArrayList;
import java.util.List;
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

  TopicFamily(TopicSpec spec, Settings brokerSettings, boolean internal) {
    this.spec = spec;
    this.settings = brokerSettings.forTopic(spec.config());
    this.internal = internal;
    retention = new Retention(settings);
    minIsr = Math.min(spec.replication(), settings.integer(Setting.MIN_INSYNC_REPLICAS));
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

  /** {@code min.insync.replicas}, capped at the replica count. */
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

  /** Whether appends ever wait for an fsync. */
  public boolean flushes() {
    return flushRecords != Long.MAX_VALUE || flushNanos < NEVER / 2;
  }

  public List<Topic> topics() {
    return topics;
  }
}
