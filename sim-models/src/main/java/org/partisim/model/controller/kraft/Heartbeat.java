package org.partisim.model.controller.kraft;

/**
 * A broker's sign of life. The first of a process also registers it.
 *
 * @param offset how far it has applied the metadata log
 * @param clean whether its logs were closed in good order before this process started
 */
record Heartbeat(int broker, int incarnation, int offset, boolean clean, WantedState wanted) {
  static final int BYTES = 60;

  /** The state that the broker asks for. */
  enum WantedState {
    /** It is still starting. */
    STAY_FENCED,
    SERVE,
    SHUT_DOWN
  }

  /** How the controller sees the broker. */
  enum BrokerState {
    /** An earlier process still has a session. */
    DUPLICATE,
    FENCED,
    UNFENCED,
    MAY_EXIT
  }

  /** The answer, with the offset up to which the log was committed. */
  record Reply(BrokerState brokerState, int offset) {}
}
