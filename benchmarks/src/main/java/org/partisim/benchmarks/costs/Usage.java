package org.partisim.benchmarks.costs;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.stream.LongStream;

/**
 * What the current thread has used. Its CPU time counts the kernel's work for it, and leaves out
 * garbage collection, waiting and other programs. The bytes come from the counter that JMH's GC
 * profiler reads, which can't itself tell the steps of one invocation apart.
 */
record Usage(long nanos, long bytes) {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** Reading the CPU clock is a system call, which is as long as the smallest steps. */
  private static final long CLOCK_NANOS =
      LongStream.generate(
              () -> -THREADS.getCurrentThreadCpuTime() + THREADS.getCurrentThreadCpuTime())
          .limit(10_000)
          .min()
          .orElseThrow();

  /** A step that is timed. */
  interface Step {
    void run() throws Exception;
  }

  static Usage of(Step step) throws Exception {
    Usage start = soFar();
    step.run();
    return since(start);
  }

  static Usage soFar() {
    long bytes = THREADS.getCurrentThreadAllocatedBytes();
    return new Usage(THREADS.getCurrentThreadCpuTime(), bytes);
  }

  static Usage since(Usage start) {
    long nanos = THREADS.getCurrentThreadCpuTime() - start.nanos - CLOCK_NANOS;
    return new Usage(nanos, THREADS.getCurrentThreadAllocatedBytes() - start.bytes);
  }

  /** The time on the clock since a {@link System#nanoTime}, for a figure that is a delay. */
  static Usage delaySince(long startNanos) {
    return new Usage(System.nanoTime() - startNanos, 0);
  }

  Usage plus(Usage other) {
    return new Usage(nanos + other.nanos, bytes + other.bytes);
  }

  Usage minus(Usage other) {
    return new Usage(nanos - other.nanos, bytes - other.bytes);
  }
}
