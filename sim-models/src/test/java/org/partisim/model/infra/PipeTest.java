package org.partisim.model.infra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.partisim.core.Simulation;
import org.partisim.core.Time;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;

class PipeTest {
  private static final double LINK = 100e6;
  private final Simulation simulation = new Simulation(1);
  private final Hardware hardware =
      Hardware.preset("m7g.large")
          .with(Machine.NETWORK, LINK)
          .with(Machine.ROUND_TRIP, 10.0 * MILLISECOND);
  private final Network network =
      new Network(
          simulation, Scenario.of(ClusterSpec.of(MetadataMode.KRAFT, 1).withHardware(hardware)));
  private final Node server = network.server("server", network.host(hardware), 0);
  private final List<Double> seconds = new ArrayList<>();

  private void download(Hardware machine, long bufferBytes, long size) {
    Socket socket =
        Socket.withTimeout(100 * SECOND)
            .withResponses(Socket.Buffers.of(machine, bufferBytes, machine, bufferBytes));
    new Connection(network, network.client("client", machine, 0), server, socket)
        .send(
            new Request() {
              @Override
              protected void onArrival() {
                respond(simulation.now(), size, true);
              }

              @Override
              protected void onResponse() {
                seconds.add(Time.toSeconds(simulation.now()));
              }

              @Override
              protected void onFailure() {}
            },
            0);
  }

  private List<Double> finish() {
    simulation.runUntil(100 * SECOND);
    return seconds;
  }

  /** A real connection moved 1.2 to 1.4 times its receive buffer in each round trip. */
  @Test
  void aConnectionMovesAWindowInEachRoundTrip() {
    download(hardware, 65_536, 20_000_000);

    assertThat(20e6 / finish().get(0) * 0.01 / 65_536).isBetween(1.2, 1.4);
  }

  @Test
  void theKernelCapsAStatedBuffer() {
    download(hardware, 4 << 20, 200_000_000);

    assertThat(200e6 / finish().get(0) * 0.01 / 212_992).isBetween(1.2, 1.4);
  }

  @Test
  void connectionsShareALinkFairly() {
    Hardware tuned = hardware.with(Machine.MAX_SOCKET_BUFFER, 0x1p22);
    download(tuned, 4 << 20, 100_000_000);
    download(tuned, 4 << 20, 25_000_000);

    assertThat(finish().get(0)).isCloseTo(2 * 25e6 / LINK, withinPercentage(10));
    assertThat(seconds.get(1)).isCloseTo(125e6 / LINK, withinPercentage(5));
  }
}
