package org.partisim.model.controller.kraft;

/**
 * A broker's entry in the metadata log.
 *
 * @param incarnation tells one run of its process from the next
 * @param since when that run registered
 */
record Registration(int broker, int incarnation, long since, Status status) {
  enum Status {
    FENCED,
    ACTIVE,
    SHUTTING_DOWN
  }

  /** A broker that has never registered. */
  static Registration unknown(int broker) {
    return new Registration(broker, -1, 0, Status.FENCED);
  }

  Registration with(Status status) {
    return new Registration(broker, incarnation, since, status);
  }
}
