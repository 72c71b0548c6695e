package org.partisim.model.capacity;

import static org.partisim.core.Time.SECOND;

import org.partisim.model.result.ResourceId;

/**
 * What a load asks of one resource, as a share of what the resource can do.
 *
 * @param load the estimate, which leans high
 * @param least what it asks for certain, whatever batching and balancing achieve
 */
public record Demand(ResourceId resource, double load, double least) {
  static Demand estimate(ResourceId resource, double load) {
    return new Demand(resource, load, 0);
  }

  /** On something that does one thing at a time, and needs so long for each second's traffic. */
  static Demand ofTime(ResourceId resource, double nanos) {
    return estimate(resource, nanos / SECOND);
  }

  /**
   * The load of a loop whose every turn also queues at a resource that others keep busy. It is
   * nearly the higher of the two, unless they are alike.
   */
  static double queued(double own, double others) {
    return Math.sqrt(own * own + others * others);
  }
}
