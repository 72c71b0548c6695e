package org.partisim.model.client;

import static org.partisim.core.Time.MILLISECOND;

import org.partisim.model.infra.Backoff;
import org.partisim.model.infra.Socket;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/** The network settings that producers and consumers share. */
public final class ClientSettings {
  private ClientSettings() {}

  /** A client's sockets to brokers; {@code roundTripNanos} of 0 leaves that to the network. */
  public static Socket socket(ClusterSpec cluster, Settings client, long roundTripNanos) {
    Settings broker = cluster.settings();
    return new Socket(
        client.nanos(Setting.REQUEST_TIMEOUT_MS),
        client.nanos(Setting.CONNECTION_SETUP_TIMEOUT_MS),
        new Backoff(
            Math.max(MILLISECOND, client.nanos(Setting.RECONNECT_BACKOFF_MS)),
            client.nanos(Setting.RECONNECT_BACKOFF_MAX_MS)),
        roundTripNanos,
        Socket.window(
            client.number(Setting.SEND_BUFFER_BYTES),
            broker.number(Setting.SOCKET_RECEIVE_BUFFER_BYTES)),
        Socket.window(
            broker.number(Setting.SOCKET_SEND_BUFFER_BYTES),
            client.number(Setting.RECEIVE_BUFFER_BYTES)));
  }

  /** The pause before a retry or another metadata request. */
  public static Backoff retryBackoff(Settings client) {
    long first = Math.max(MILLISECOND, client.nanos(Setting.RETRY_BACKOFF_MS));
    return new Backoff(
        first,
        client.kafka().has(Feature.EXPONENTIAL_RETRY_BACKOFF)
            ? client.nanos(Setting.RETRY_BACKOFF_MAX_MS)
            : first);
  }
}
