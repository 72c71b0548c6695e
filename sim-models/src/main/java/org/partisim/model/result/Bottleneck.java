package org.partisim.model.result;

/**
 * The resource that limits a run, or that would first.
 *
 * @param utilisation from 0 to 1
 */
public record Bottleneck(ResourceId resource, double utilisation, Saturation saturation) {
  /** How hard the resource is pressed. */
  public enum Saturation {
    NONE,
    /** It has room for more, but requests wait in line on it, which adds to their latency. */
    QUEUEING,
    AT_TIMES,
    /**
     * It is busy all the time, but only because batches are small. They would grow with the load.
     */
    SMALL_BATCHES,
    /** It is saturated, and the run keeps up all the same. */
    KEEPING_UP,
    FULL
  }
}
