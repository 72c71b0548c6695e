package org.partisim.model.probe;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;

/** Which event the controller's work is put down to. Nothing simulated depends on it. */
public final class Causes {
  private final Int2ObjectMap<Cause> leaving = new Int2ObjectOpenHashMap<>();
  private final Int2ObjectMap<Cause> joining = new Int2ObjectOpenHashMap<>();
  private final Int2ObjectMap<Cause> leftBefore = new Int2ObjectOpenHashMap<>();
  private Cause succession = Cause.NONE;
  private Cause move = Cause.NONE;
  private Runnable servedListener = () -> {};

  public Cause leaving(int broker) {
    return leaving.getOrDefault(broker, Cause.NONE);
  }

  public void setLeaving(int broker, Cause cause) {
    leaving.put(broker, cause);
  }

  public Cause joining(int broker) {
    return joining.getOrDefault(broker, Cause.NONE);
  }

  public void setJoining(int broker, Cause cause) {
    joining.put(broker, cause);
    leftBefore.put(broker, leaving(broker));
  }

  /** A broker is back in every ISR, so what happens to it next is not due to its last absence. */
  public void settle(int broker, Cause comeback) {
    if (joining.remove(broker, comeback) && leftBefore.get(broker) == leaving(broker)) {
      leaving.remove(broker);
    }
  }

  /** The cause of the next change of controller. */
  public Cause succession() {
    return succession;
  }

  public void setSuccession(Cause cause) {
    succession = cause;
  }

  /** The cause of the reassignment under way. */
  public Cause move() {
    return move;
  }

  public void setMove(Cause cause) {
    move = cause;
  }

  /** Tells a listener each time the metadata that some broker serves has moved on. */
  public void onServed(Runnable listener) {
    servedListener = listener;
  }

  public void served() {
    servedListener.run();
  }
}
