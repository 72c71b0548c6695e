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
    AT_TIMES,
    /** It is saturated, and the run keeps up all the same. */
    KEEPING_UP,
    FULL
  }
}
