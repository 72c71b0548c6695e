package org.partisim.benchmarks.kernel;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Events fired each second, for one load, queue length and engine. */
@State(Scope.Thread)
public class KernelBenchmark {
  private static final int EVENTS = 50_000;

  @Param public Load load = Load.HOLD;

  @Param({"100", "10000", "1000000"})
  public int pending;

  @Param({"partisim", "priority-queue", "ssj-splay-tree", "ssj-henriksen"})
  public String engine = "";

  @SuppressWarnings("NullAway.Init") // JMH calls fill first.
  private Engine running;

  /** Turns the queue over once, so that timing starts near the steady state. */
  @Setup
  public void fill() {
    running = Engine.named(engine, load);
    running.fill(pending);
    running.fire(pending);
  }

  @Benchmark
  @OperationsPerInvocation(EVENTS)
  public void fire() {
    running.fire(EVENTS);
  }
}
