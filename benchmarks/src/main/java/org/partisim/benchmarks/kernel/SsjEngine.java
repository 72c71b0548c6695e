package org.partisim.benchmarks.kernel;

import umontreal.ssj.simevents.Event;
import umontreal.ssj.simevents.Simulator;
import umontreal.ssj.simevents.eventlist.BinaryTree;
import umontreal.ssj.simevents.eventlist.DoublyLinked;
import umontreal.ssj.simevents.eventlist.Henriksen;
import umontreal.ssj.simevents.eventlist.RedblackTree;
import umontreal.ssj.simevents.eventlist.SplayTree;

/** SSJ with one of its event lists, reusing each event object. */
final class SsjEngine extends Engine {
  private final Simulator simulator;

  SsjEngine(Load load, String eventList) {
    super(load);
    simulator =
        new Simulator(
            switch (eventList) {
              case "ssj-splay-tree" -> new SplayTree();
              case "ssj-henriksen" -> new Henriksen();
              case "ssj-doubly-linked" -> new DoublyLinked();
              case "ssj-binary-tree" -> new BinaryTree();
              case "ssj-red-black-tree" -> new RedblackTree();
              default -> throw new IllegalArgumentException("unknown engine: " + eventList);
            });
    simulator.init();
  }

  @Override
  Alarm newAlarm(int index) {
    return new SsjAlarm(index);
  }

  @Override
  long nowNanos() {
    return (long) simulator.time();
  }

  @Override
  void run() {
    simulator.start();
  }

  @Override
  void stop() {
    simulator.stop();
  }

  private final class SsjAlarm extends Event implements Alarm {
    private final int index;

    SsjAlarm(int index) {
      super(simulator);
      this.index = index;
    }

    @Override
    public int index() {
      return index;
    }

    @Override
    public void set(long delayNanos) {
      schedule((double) delayNanos);
    }

    @Override
    public void withdraw() {
      cancel();
    }

    @Override
    public void actions() {
      rang(this);
    }
  }
}
