package org.partisim.experiments.sweep;

/** Hears how far a job has come. It may be called from any thread. */
@FunctionalInterface
public interface Progress {
  Progress SILENT = (done, total) -> {};

  /** The total is 0 when it isn't known. */
  void update(int done, int total);
}
