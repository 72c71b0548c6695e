package org.partisim.spark;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.partisim.experiments.scenario.BadInputException;

/** A quick look for a master. Spark itself tries for a minute, and then names another cause. */
final class StandaloneMaster {
  private static final String SCHEME = "spark://";
  private static final int PATIENCE_MILLIS = 5000;

  private StandaloneMaster() {}

  /**
   * Passes any other kind of master.
   *
   * @throws BadInputException unless one of the listed masters accepts a connection
   */
  static void checkReachable(String master) {
    if (master.startsWith(SCHEME)
        && Splitter.on(',')
            .splitToStream(master.substring(SCHEME.length()))
            .noneMatch(StandaloneMaster::accepts)) {
      throw new BadInputException(
          "--spark "
              + master
              + ": no master answers there. Expected its address as spark://HOST:PORT; the port is usually 7077.");
    }
  }

  private static boolean accepts(String address) {
    try (Socket socket = new Socket()) {
      HostAndPort place = HostAndPort.fromString(address.replaceFirst("/$", ""));
      if (!place.hasPort()) {
        return false;
      }
      socket.connect(new InetSocketAddress(place.getHost(), place.getPort()), PATIENCE_MILLIS);
      return true;
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
  }
}
