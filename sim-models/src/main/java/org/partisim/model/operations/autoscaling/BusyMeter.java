package org.partisim.model.operations.autoscaling;

import org.partisim.core.Simulation;
import org.partisim.core.resource.Resource;

/** Turns a running total of busy time into a mean between readings. */
final class BusyMeter {
  private final Simulation simulation;
  private final Resource resource;
  private long readAt;
  private double busyNanosRead;

  BusyMeter(Simulation simulation, Resource resource) {
    this.simulation = simulation;
    this.resource = resource;
  }

  double sinceLast() {
    double busyNanos = resource.busyNanos();
    double busy = (busyNanos - busyNanosRead) / (simulation.now() - readAt);
    busyNanosRead = busyNanos;
    readAt = simulation.now();
    return busy;
  }
}
