package org.partisim.model.analysis;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.MILLISECOND;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.partisim.core.Time;
import org.partisim.core.resource.Disk;
import org.partisim.model.client.producer.ProducerEntry;
import org.partisim.model.infra.Node;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/**
 * Watches what waits at producers, groups, followers and disks. A backlog that keeps growing shows
 * an overload whatever its cause, including those that arithmetic cannot be sure of.
 */
final class Backlogs {
  /** So many records may wait at a producer, and so many at a group, however low the rate. */
  private static final int FEW_TO_SEND = 10;

  private static final int FEW_TO_READ = 100;

  /** A write takes no longer than this while all is well, apart from its linger. */
  private static final double WRITE_SECONDS = 0.1;

  private static final double USUAL_DISK_NANOS = 200 * MILLISECOND;

  /**
   * One backlog.
   *
   * @param few what it may hold at any rate
   * @param seconds how much of its inflow it may hold besides
   */
  private record Watched(
      Notice.Backlog kind, String name, double few, double seconds, Trend trend) {
    Watched(Notice.Backlog kind, String name, double few, double seconds) {
      this(kind, name, few, seconds, new Trend());
    }

    double usual(Trend.Stretch stretch) {
      return few + seconds * stretch.inflowPerSecond();
    }

    Trend.Course course(long since) {
      Trend.Stretch stretch = trend.since(since);
      return stretch.course(usual(stretch));
    }
  }

  private final Cluster cluster;
  private final Meters meters;
  private final List<Watched> all = new ArrayList<>();
  private final List<Runnable> readers = new ArrayList<>();
  private int disks;
  private long steadyAt = -1;

  Backlogs(Cluster cluster, Meters meters) {
    this.cluster = cluster;
    this.meters = meters;
    cluster.producers().forEach(this::watch);
    cluster.scenario().groups().forEach(this::watch);
    watch(
        new Watched(Notice.Backlog.REPLICATION, "", FEW_TO_READ, 1),
        meters.audit::unreplicatedRecords,
        meters.audit::writtenRecords);
  }

  private void watch(Watched backlog, DoubleSupplier size, DoubleSupplier inflow) {
    all.add(backlog);
    readers.add(() -> backlog.trend.add(cluster.now(), size.getAsDouble(), inflow.getAsDouble()));
  }

  /** Records that are given up for lack of capacity are a backlog too, only one that is dropped. */
  private void watch(ProducerEntry entry) {
    if (entry.spec().rate().isMax()) {
      return;
    }
    String name = entry.spec().name();
    DoubleSupplier offered = () -> (double) entry.counts().offered();
    watch(
        new Watched(
            Notice.Backlog.PRODUCER,
            name,
            FEW_TO_SEND,
            WRITE_SECONDS + 2 * Time.toSeconds(entry.lingerNanos())),
        () -> (double) (entry.counts().offered() - entry.counts().acknowledged()),
        offered);
    // No linger explains the records that have not even reached the buffer.
    watch(
        new Watched(Notice.Backlog.PRODUCER, name, FEW_TO_SEND, WRITE_SECONDS),
        () -> (double) entry.counts().backlog(),
        offered);
  }

  private void watch(GroupSpec group) {
    GroupMeter meter = requireNonNull(meters.groups.get(group.name()));
    GroupConfig config = GroupConfig.of(cluster.spec(), group);
    Settings settings = config.consumer();
    long waitNanos =
        settings.number(Setting.FETCH_MIN_BYTES) > 1
            ? settings.nanos(Setting.FETCH_MAX_WAIT_MS)
            : 0;
    if (config.readsCommitted()) {
      waitNanos +=
          cluster.workload().producers().stream()
              .filter(producer -> group.topics().contains(producer.topic()))
              .mapToLong(ProducerSpec::transactionNanos)
              .max()
              .orElse(0);
    }
    double seconds = 1 + 2 * Time.toSeconds(waitNanos + cluster.scenario().resolutionNanos());
    watch(
        new Watched(Notice.Backlog.GROUP, group.name(), FEW_TO_READ, seconds),
        meter::lastLag,
        meter::inflow);
  }

  /** Takes a reading, just after the meters have taken theirs. */
  void sample() {
    for (; disks < cluster.brokers().all().size(); disks++) {
      Node node = cluster.broker(disks).node();
      Disk disk = node.host().disk();
      watch(
          new Watched(Notice.Backlog.DISK, node.name(), USUAL_DISK_NANOS, 0),
          () -> (double) disk.backlogNanos(),
          () -> disk.busyNanos() + disk.backlogNanos());
    }
    readers.forEach(Runnable::run);
  }

  /** Fast-forward has found the cluster steady, which stands until more time is simulated. */
  void onSteady() {
    steadyAt = cluster.now();
  }

  /** A replica that is catching up writes as fast as it may, which says nothing of the load. */
  private Stream<Watched> judged() {
    if (steadyAt == cluster.now()) {
      return Stream.empty();
    }
    boolean copying =
        cluster.operations().health().underReplicated() > 0 || cluster.plane().isReassigning();
    return all.stream().filter(backlog -> !(copying && backlog.kind == Notice.Backlog.DISK));
  }

  /** Whether some backlog has taken this course since a time. */
  boolean any(Trend.Course course, long since) {
    return judged().anyMatch(backlog -> backlog.course(since) == course);
  }

  /** The time until all are back to their usual size, which may be infinite. */
  double drainNanos(long since) {
    return judged()
        .mapToDouble(
            backlog -> {
              Trend.Stretch stretch = backlog.trend.since(since);
              return stretch.drainNanos(backlog.usual(stretch));
            })
        .max()
        .orElse(0);
  }

  /** Those that have kept growing since a time, one for each owner. */
  List<Notice.BacklogGrows> growing(long since) {
    Map<String, Notice.BacklogGrows> byOwner = new LinkedHashMap<>();
    for (Watched backlog : judged().toList()) {
      if (backlog.kind == Notice.Backlog.PRODUCER && cluster.waitsForFrozenBroker()) {
        continue;
      }
      Trend.Stretch stretch = backlog.trend.since(since);
      Trend.Course course = backlog.course(since);
      if (course == Trend.Course.GROWING
          || (course == Trend.Course.UNCLEAR && stretch.seemsToGrow(backlog.usual(stretch)))) {
        String disk = backlog.kind == Notice.Backlog.DISK ? "" : backlog.name;
        byOwner.putIfAbsent(
            backlog.kind + disk,
            new Notice.BacklogGrows(backlog.kind, backlog.name, stretch.shareThrough()));
      }
    }
    return List.copyOf(byOwner.values());
  }
}
