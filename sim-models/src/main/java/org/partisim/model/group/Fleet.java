package org.partisim.model.group;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.partisim.model.consumer.ConsumerProcess;
import org.partisim.model.consumer.GroupContext;
import org.partisim.model.measure.Findings;
import org.partisim.model.result.Metric;

/** A group's consumer processes, as a deployment manages them. */
public final class Fleet {
  private static final double NANOS_PER_HOUR = 3600e9;

  private final GroupContext context;
  private final Ownership ownership;

  /** By ordinal, including those no longer wanted. */
  private final List<Instance> instances = new ArrayList<>();

  /** Those that should be running, the newest last. */
  private final List<Instance> wanted = new ArrayList<>();

  private int mostRunning;

  Fleet(GroupContext context, Ownership ownership) {
    this.context = context;
    this.ownership = ownership;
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
    Instance instance = new Instance(context, ownership, instances.size());
    instances.add(instance);
    return instance;
  }

  private Instance dismissNewest() {
    mostRunning = Math.max(mostRunning, running());
    return wanted.remove(size() - 1);
  }

  void killNewest() {
    if (size() > 0) {
      dismissNewest().retire(process -> process.node().kill());
    }
  }

  /** Each goes down once the one before it has its assignment again. */
  void restartInTurn(long pauseNanos) {
    mostRunning = Math.max(mostRunning, running());
    restartNext(List.copyOf(wanted).iterator(), pauseNanos);
  }

  private void restartNext(Iterator<Instance> remaining, long pauseNanos) {
    while (remaining.hasNext()) {
      if (remaining.next().restart(pauseNanos, () -> restartNext(remaining, pauseNanos))) {
        return;
      }
    }
  }

  /** Those that are running or still closing. */
  Stream<ConsumerProcess> processes() {
    return instances.stream().map(Instance::process).filter(Objects::nonNull);
  }

  /** Processes that have started, and have not been dismissed. */
  int running() {
    return (int) wanted.stream().filter(instance -> instance.process() != null).count();
  }

  boolean isSteady() {
    return instances.stream().allMatch(Instance::isSteady);
  }

  /** The time that all its poll threads have been busy. */
  public double busyNanos() {
    return instances.stream().mapToDouble(Instance::busyNanos).sum();
  }

  long recordsInHand() {
    long records = 0;
    for (Instance instance : instances) {
      ConsumerProcess process = instance.process();
      records += process == null ? 0 : process.recordsInHand();
    }
    return records;
  }

  void finish(Findings findings) {
    findings.max(Metric.CONSUMERS_MAX, Math.max(mostRunning, running()));
    findings.max(Metric.CONSUMERS_FINAL, running());
    findings.add(
        Metric.CONSUMER_HOURS,
        instances.stream().mapToDouble(Instance::runningNanos).sum() / NANOS_PER_HOUR);
    if (instances.stream().anyMatch(Instance::hasOverrun)) {
      findings.notice(
          "Consumers left group "
              + context.spec().name()
              + " because a batch outlasted max.poll.interval.ms, so that batch is processed again. Lower max.poll.records or raise the interval.");
    }
  }
}
