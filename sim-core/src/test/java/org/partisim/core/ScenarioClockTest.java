package org.partisim.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScenarioClockTest {
  private final Simulation simulation = new Simulation(1);
  private final ScenarioClock clock = simulation.scenarioClock();
  private final List<String> fired = new ArrayList<>();

  private Runnable note(String name) {
    return () -> fired.add(name + " at " + clock.now());
  }

  @Test
  void aSkipBringsAppointmentsNearerInTheirOrderAndPutsOrdinaryEventsOff() {
    simulation.at(20, note("event"));
    clock.at(100, note("first"));
    clock.at(100, note("second"));
    simulation.runUntil(10);
    clock.skip(85);
    simulation.runUntil(30);
    assertThat(fired).containsExactly("first at 100", "second at 100", "event at 105");
    assertThat(clock.nextAppointment()).isEqualTo(Time.NEVER);
  }

  @Test
  void noSkipPassesAnAppointment() {
    clock.at(100, note("appointment"));
    assertThatIllegalArgumentException().isThrownBy(() -> clock.skip(101));
  }

  @Test
  void aRoutineKeepsItsPhase() {
    boolean[] hasWork = {false};
    Routine routine = new Routine(300, note("routine"), () -> hasWork[0]);
    clock.enrol(routine);
    simulation.at(70, routine);
    assertThat(clock.nextRoutineWithWork()).isEqualTo(Time.NEVER);
    clock.skip(1000);
    hasWork[0] = true;
    assertThat(clock.nextRoutineWithWork()).isEqualTo(1270);
    simulation.runUntil(300);
    assertThat(fired).containsExactly("routine at 1270");
  }
}
