package org.partisim.model.operations;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.partisim.model.client.consumer.ConsumerProcess;
import org.partisim.model.client.consumer.GroupContext;
import org.partisim.model.coordinator.group.GroupCoordinator;

/** A group's consumer processes, as a deployment manages them. */
public final class Deployment {

  private final GroupContext context;
  private final GroupCoordinator coordinator;

  /** By ordinal, including those no longer wanted. */
  private final List<Instance> instances = new ArrayList<>();

  /** Those that should be running, the newest last. */
  private final List<Instance> wanted = new ArrayList<>();

  private int mostRunning;

  Deployment(GroupContext context, GroupCoordinator coordinator) {
    this.context = context;
    this.coordinator = coordinator;
  }

  /** The consumers that should be running, those still starting included. */
  public int size() {
    return wanted.size();
  }

  /** Stops the newest consumers, or starts more after a delay. */
  public void resize(int size, long startUpNanos) {
    while (size() < size) {
      enlist().startAfter(startUpNanos);
    }
    while (size() > size) {
      dismissNewest().retire(ConsumerProcess::stop);
    }
  }

  /** Takes the lowest ordinal whose last process has exited, as a StatefulSet would. */
  Instance enlist() {
    Instance instance =
        size() == instances.size()
            ? newInstance()
            : instances.stream()
                .filter(Instance::isVacant)
                .findFirst()
                .orElseGet(this::newInstance);
    instance.enlist();
    wanted.add(instance);
    return instance;
  }

  private Instance newInstance() {
    Instance instance = new Instance(context, coordinator, instances.size());
    instances.add(instance);
    return instance;
  }

  private Instance dismissNewest() {
    mostRunning = Math.max(mostRunning, running());
    return wanted.remove(size() - 1);
  }

  void addOne() {
    resize(size() + 1, 0);
  }

  void stopNewest() {
    resize(size() - 1, 0);
  }

  void killNewest() {
    dismissNewest().retire(process -> process.node().kill());
  }

  /** Each goes down once the one before it has its assignment again. */
  void restartInTurn(long pauseNanos, Runnable restarted) {
    mostRunning = Math.max(mostRunning, running());
    restartNext(List.copyOf(wanted).iterator(), pauseNanos, restarted);
  }

  private void restartNext(Iterator<Instance> remaining, long pauseNanos, Runnable restarted) {
    Runnable next =
        () -> {
          restarted.run();
          restartNext(remaining, pauseNanos, restarted);
        };
    while (remaining.hasNext() && !remaining.next().restart(pauseNanos, next)) {
      restarted.run();
    }
  }

  /** Those that are running or still closing. */
  public Stream<ConsumerProcess> processes() {
    return instances.stream().map(Instance::process).filter(Objects::nonNull);
  }

  /** Processes that have started, and have not been dismissed. */
  public int running() {
    return (int) wanted.stream().filter(instance -> instance.process() != null).count();
  }

  boolean isSteady() {
    return instances.stream().allMatch(Instance::isSteady);
  }

  /** The time that all its poll threads have been busy. */
  public double busyNanos() {
    return instances.stream().mapToDouble(Instance::busyNanos).sum();
  }

  /** Polled, and not yet processed. */
  public long recordsInHand() {
    long records = 0;
    for (Instance instance : instances) {
      ConsumerProcess process = instance.process();
      records += process == null ? 0 : process.recordsInHand();
    }
    return records;
  }

  /** The most processes that have run at once. */
  public int mostRunning() {
    return Math.max(mostRunning, running());
  }

  /** The running time of all its processes so far. */
  public double runningNanos() {
    return instances.stream().mapToDouble(Instance::runningNanos).sum();
  }

  /** Whether a consumer has left because a batch outlasted {@code max.poll.interval.ms}. */
  public boolean hasOverrun() {
    return instances.stream().anyMatch(Instance::hasOverrun);
  }
}
