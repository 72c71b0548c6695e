package org.partisim.model.infra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.partisim.core.Simulation;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Scenario;

class ConnectionTest {
  private final Simulation simulation = new Simulation(1);
  private final Hardware hardware =
      Hardware.preset("m7g.large").with(Machine.ROUND_TRIP, 2.0 * MILLISECOND);
  private final Network network =
      new Network(
          simulation, Scenario.of(ClusterSpec.of(MetadataMode.KRAFT, 1).withHardware(hardware)));
  private final Node client = network.server("a", network.host(hardware), 0);
  private final Node server = network.server("b", network.host(hardware), 0);
  private final Connection connection =
      new Connection(network, client, server, Socket.withTimeout(30 * SECOND));
  private final List<String> heard = new ArrayList<>();

  @BeforeEach
  void connect() {
    connection.open();
    simulation.runUntil(SECOND);
  }

  private void call(long serviceNanos) {
    connection.send(
        new Call<String>(
            call -> call.answer("answer", simulation.now() + serviceNanos, 0),
            this::note,
            () -> note("failure")),
        0);
  }

  private void note(String what) {
    heard.add(what + " at " + (simulation.now() - SECOND) / MILLISECOND);
  }

  private List<String> outcome() {
    simulation.runUntil(100 * SECOND);
    return heard;
  }

  @Test
  void theServerTakesOneRequestAtATime() {
    call(10 * MILLISECOND);
    call(10 * MILLISECOND);
    assertThat(outcome()).containsExactly("answer at 12", "answer at 22");
  }

  @Test
  void aKilledServerResetsAtOnce() {
    call(0);
    server.kill();
    assertThat(outcome()).containsExactly("failure at 1");
  }

  @Test
  void aFrozenServerLeavesItToTheTimeout() {
    call(0);
    server.freeze();
    assertThat(outcome()).containsExactly("failure at 30000");
  }

  @Test
  void aShortPartitionOnlyDelays() {
    server.isolate();
    call(0);
    simulation.after(5 * SECOND, server::heal);
    assertThat(outcome()).containsExactly("answer at 5001");
  }

  @Test
  void anIdleLongPollTimesOutOnlyAfterTheServerFallsSilent() {
    connection.send(new Call<String>(Request::idle, this::note, () -> note("failure")), 0);
    simulation.after(50 * SECOND, server::freeze);
    assertThat(outcome()).containsExactly("failure at 80000");
  }
}
