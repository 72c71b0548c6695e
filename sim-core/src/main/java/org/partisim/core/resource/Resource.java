package org.partisim.core.resource;

/** Something that can be busy. */
public interface Resource {
  /**
   * Service given up to now, divided over the servers, so that it grows as fast as time at most.
   */
  double busyNanos();
}
