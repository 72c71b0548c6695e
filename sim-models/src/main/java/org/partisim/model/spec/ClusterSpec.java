package org.partisim.model.spec;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.model.profile.DataCost;
import org.partisim.model.profile.Hardware;

/**
 * The servers.
 *
 * @param controllers KRaft voters or ZooKeeper servers
 * @param brokerZones each broker's zone, from 0; when empty, brokers are dealt over the zones
 * @param sharedHost whether servers and clients all use one machine of {@code hardware}
 * @param tls whether client and replication traffic is encrypted
 */
@RecordBuilder
public record ClusterSpec(
    MetadataMode metadata,
    KafkaVersion kafka,
    int brokers,
    int controllers,
    int zones,
    List<Integer> brokerZones,
    Hardware hardware,
    Hardware controllerHardware,
    boolean sharedHost,
    boolean tls,
    Config config,
    @Nullable ScalingSpec autoscale)
    implements ClusterSpecBuilder.With {

  public static final String DEFAULT_HARDWARE = "m7g.2xlarge";
  public static final String DEFAULT_CONTROLLER_HARDWARE = "m7g.large";
  public static final String DEFAULT_CLIENT_HARDWARE = "c5n.2xlarge";

  /** The default cluster for a metadata mode. */
  public static ClusterSpec of(MetadataMode metadata, int brokers) {
    return new ClusterSpec(
        metadata,
        metadata.newest(),
        brokers,
        3,
        1,
        List.of(),
        Hardware.preset(DEFAULT_HARDWARE),
        Hardware.preset(DEFAULT_CONTROLLER_HARDWARE),
        false,
        false,
        Config.EMPTY,
        null);
  }

  public ClusterSpec with(Setting setting, Object value) {
    return withConfig(config.with(setting, value));
  }

  /** The zone of a broker, both numbered from 0. */
  public int zoneOf(int broker) {
    return broker < brokerZones.size() ? brokerZones.get(broker) : broker % zones;
  }

  /** Whether consumers that state their rack are sent to a replica in it. */
  public boolean fetchesFromFollowers() {
    return kafka.has(Feature.FOLLOWER_FETCHING)
        && settings().text(Setting.REPLICA_SELECTOR_CLASS).contains("RackAware");
  }

  /** The servers' settings, with this version's defaults. */
  public Settings settings() {
    return settings(config, Client.JAVA, null);
  }

  /** A client's settings, with the defaults of its library at its own version or else at this. */
  public Settings settings(Config stated, Client client, @Nullable KafkaVersion version) {
    return new Settings(stated, version != null ? version : kafka, client);
  }

  /**
   * The CPU of a piece of the data path on a machine, which is more when every process shares that.
   */
  public double cpuNanos(Hardware machine, DataCost cost) {
    return machine.cpuNanos(cost) * (sharedHost ? machine.get(DataCost.SHARED_HOST_SLOWDOWN) : 1);
  }
}
