package org.partisim.model.probe;

import it.unimi.dsi.fastutil.ints.IntList;
import org.partisim.model.result.Notice;

/** Hears the steps by which one event is carried out. Brokers are given by their ids. */
public interface EventProbe {
  /** Names the server that the run has chosen for the event. */
  void onSubject(String server);

  void onRefused(String target, Notice.Refusal reason, int count);

  /** The controller is about to work for the event. */
  Cause onControllerWork();

  /** These serving brokers, or if there are none the active controller, are about to be lost. */
  Cause onOutage(IntList brokers);

  /** The servers of an outage have been lost. */
  void onLost();

  void onStarting(IntList brokers);

  void onHealing(IntList brokers);

  /** Replicas are about to be moved. Returns what to run when they have been. */
  Runnable onMove();

  /** So many processes are about to be restarted in turn. Returns what to run as each is back. */
  Runnable onRollingRestart(int processes);

  /** The event's group has been sent back. */
  void onReplay();
}
