package org.partisim.model.client;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.NEVER;

import org.partisim.model.infra.Backoff;
import org.partisim.model.infra.Socket;
import org.partisim.model.profile.Hardware;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/** The network settings that producers and consumers share. */
public final class ClientSettings {
  private ClientSettings() {}

  /** A client's sockets to brokers; {@code roundTripNanos} of 0 leaves that to the network. */
  public static Socket socket(
      ClusterSpec cluster, Settings client, Hardware machine, long roundTripNanos) {
    Settings broker = cluster.settings();
    return new Socket(
        client.nanos(
            client.client() == Client.JAVA
                ? Setting.REQUEST_TIMEOUT_MS
                : Setting.SOCKET_TIMEOUT_MS),
        client.nanos(Setting.CONNECTION_SETUP_TIMEOUT_MS),
        new Backoff(
            Math.max(MILLISECOND, client.nanos(Setting.RECONNECT_BACKOFF_MS)),
            client.nanos(Setting.RECONNECT_BACKOFF_MAX_MS)),
        roundTripNanos,
        Socket.Buffers.of(
            machine,
            client.number(Setting.SEND_BUFFER_BYTES),
            cluster.hardware(),
            broker.number(Setting.SOCKET_RECEIVE_BUFFER_BYTES)),
        Socket.Buffers.of(
            cluster.hardware(),
            broker.number(Setting.SOCKET_SEND_BUFFER_BYTES),
            machine,
            client.number(Setting.RECEIVE_BUFFER_BYTES)));
  }

  /** The pause before a retry or another metadata request. */
  public static Backoff retryBackoff(Settings client) {
    long first = Math.max(MILLISECOND, client.nanos(Setting.RETRY_BACKOFF_MS));
    return new Backoff(
        first,
        client.has(Feature.EXPONENTIAL_RETRY_BACKOFF)
            ? client.nanos(Setting.RETRY_BACKOFF_MAX_MS)
            : first);
  }

  /** The longest time between two refreshes of the metadata. */
  static long metadataAgeNanos(Settings client) {
    boolean ownInterval =
        client.client() == Client.LIBRDKAFKA
            && (client.isStated(Setting.METADATA_REFRESH_INTERVAL_MS)
                || !client.isStated(Setting.METADATA_MAX_AGE_MS));
    long nanos =
        client.nanos(
            ownInterval ? Setting.METADATA_REFRESH_INTERVAL_MS : Setting.METADATA_MAX_AGE_MS);
    return ownInterval && nanos <= 0 ? NEVER : nanos;
  }
}
