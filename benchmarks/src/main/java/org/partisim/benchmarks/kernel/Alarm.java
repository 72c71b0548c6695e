package org.partisim.benchmarks.kernel;

/** One reusable event of whichever engine is being timed. */
interface Alarm {
  /** Its position among the alarms of the run. */
  int index();

  /** Schedules it; it is not pending. */
  void set(long delayNanos);

  /** Withdraws it; it is pending. */
  void withdraw();
}
