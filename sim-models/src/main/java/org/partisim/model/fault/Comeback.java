package org.partisim.model.fault;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import org.partisim.model.controller.common.Causes;
import org.partisim.model.protocol.Environment;

/** Follows brokers that start or are healed, until every ISR is full. */
final class Comeback extends Tally {
  private final Census census;
  private final Causes causes;
  private final IntSet awaited = new IntOpenHashSet();

  Comeback(Environment env, Census census, Causes causes, String subject) {
    super(env, subject);
    this.census = census;
    this.causes = causes;
  }

  /** Adds a broker; {@code mustJoin} is false if the controller never noticed its absence. */
  void add(int broker, boolean mustJoin) {
    timeReplication();
    causes.setJoining(broker, this);
    awaited.add(broker);
    if (!mustJoin) {
      env.simulation().after(0, () -> onJoined(broker));
    }
  }

  @Override
  public void onJoined(int broker) {
    if (awaited.remove(broker)) {
      if (awaited.isEmpty()) {
        census.whenWhole(this::onWhole);
      }
      census.whenWhole(() -> causes.settle(broker, this));
    }
  }
}
