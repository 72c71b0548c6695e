package org.partisim.model.storage;

import java.util.ArrayList;
import java.util.List;

/**
 * One transaction of one producer. The object stands for its producer id and epoch, so that every
 * role that holds it means the same transaction.
 */
public final class Transaction {
  /** Only the coordinator moves a transaction on from {@link #OPEN}. */
  public enum State {
    OPEN,
    COMMITTED,
    ABORTED
  }

  private final List<Runnable> awaitingEnd = new ArrayList<>(0);
  private State state = State.OPEN;
  private boolean complete;

  public State state() {
    return state;
  }

  public boolean isOpen() {
    return state == State.OPEN;
  }

  /** The coordinator has decided. No broker takes more of its records from now on. */
  public void decide(boolean commit) {
    state = commit ? State.COMMITTED : State.ABORTED;
  }

  /** Every partition in it has its marker. */
  public void complete() {
    complete = true;
    awaitingEnd.forEach(Runnable::run);
    awaitingEnd.clear();
  }

  /** Runs an action once every partition in it has its marker. */
  public void whenComplete(Runnable action) {
    if (complete) {
      action.run();
    } else {
      awaitingEnd.add(action);
    }
  }
}
