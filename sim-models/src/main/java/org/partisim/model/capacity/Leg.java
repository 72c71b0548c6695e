package org.partisim.model.capacity;

import static org.partisim.core.Time.SECOND;

import org.partisim.model.infra.Socket;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.ClusterSpec;

/**
 * One direction of a connection.
 *
 * @param byteNanos the time for each byte, which the slower link or else the socket's window sets
 */
record Leg(double roundTripNanos, double byteNanos) {
  /**
   * Between a broker and another machine. A {@code statedNanos} of 0 leaves that to the network.
   */
  static Leg of(
      ClusterSpec cluster,
      Hardware other,
      boolean acrossZones,
      long statedNanos,
      Socket.Buffers buffers) {
    Hardware broker = cluster.hardware();
    double roundTrip =
        statedNanos > 0
            ? statedNanos
            : broker.get(acrossZones ? Machine.CROSS_ZONE_ROUND_TRIP : Machine.ROUND_TRIP);
    double onLink = cluster.sharedHost() ? 0 : SECOND / Math.min(fastest(broker), fastest(other));
    return new Leg(roundTrip, Math.max(onLink, roundTrip / buffers.windowBytes()));
  }

  /** One message passes at a link's burst rate, if the link has one. */
  private static double fastest(Hardware machine) {
    return Math.max(machine.get(Machine.NETWORK), machine.get(Machine.NETWORK_BURST));
  }
}
