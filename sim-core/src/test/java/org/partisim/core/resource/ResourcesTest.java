package org.partisim.core.resource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.partisim.core.Simulation;

class ResourcesTest {
  private final Simulation simulation = new Simulation(1);

  @Test
  void aBookingForLaterDoesNotHoldUpWhatIsReadyNow() {
    Servers server = new Servers(simulation, 1);
    assertThat(server.reserve(SECOND, 10)).isEqualTo(SECOND + 10);
    assertThat(server.reserve(0, 10)).isEqualTo(20);
  }

  @Test
  void diskAbsorbsABurstAndThenPacesWriters() {
    Disk disk = new Disk(simulation, 1e6, 1e6, 1e6, MILLISECOND, 5_000_000);
    assertThat(disk.write(5_000_000)).isZero();
    assertThat(disk.write(1_000_000)).isEqualTo(SECOND);
    assertThat(disk.read(1000, 1)).as("a read shares the device").isEqualTo(2 * MILLISECOND);
  }

  @Test
  void syncsWaitOneAfterAnother() {
    Disk disk = new Disk(simulation, 1e9, 1e9, 1e5, MILLISECOND, 0);
    assertThat(disk.writeAndSync(0, 4)).isEqualTo(4 * MILLISECOND);
  }

  @Test
  void longJobsShareACoreAndLetShortOnesThrough() {
    Cpu cpu = new Cpu(new Cores(simulation, 1));
    List<Long> ends = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      new Worker(simulation, cpu).submit(SECOND, () -> ends.add(simulation.now()));
    }
    simulation.runUntil(SECOND);
    assertThat(cpu.run(SECOND, 0) - SECOND).isLessThanOrEqualTo(2 * Worker.SLICE_NANOS);
    simulation.runUntil(3 * SECOND);
    assertThat(ends).containsExactly(2 * SECOND - Worker.SLICE_NANOS, 2 * SECOND);
  }

  @Test
  void aClearedWorkerDropsItsJobs() {
    Worker worker = new Worker(simulation, new Cpu(new Cores(simulation, 1)));
    List<String> done = new ArrayList<>();
    worker.submit(SECOND, () -> done.add("dropped"));
    worker.clear();
    worker.submit(5, 10, () -> done.add("kept"));
    simulation.runUntil(2 * SECOND);
    assertThat(done).containsExactly("kept");
  }

  @Test
  void aWorkerGetsHalfACoreHoweverLongTheQueueOfShortJobs() {
    Cpu cpu = new Cpu(new Cores(simulation, 1));
    cpu.run(0, SECOND);
    long[] doneAt = {0};
    new Worker(simulation, cpu).submit(100 * MILLISECOND, () -> doneAt[0] = simulation.now());
    simulation.runUntil(300 * MILLISECOND);

    assertThat(doneAt[0]).isEqualTo(200 * MILLISECOND);
    assertThat(cpu.run(simulation.now(), 0)).isEqualTo(1100 * MILLISECOND);
  }
}
