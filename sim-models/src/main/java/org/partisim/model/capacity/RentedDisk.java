package org.partisim.model.capacity;

import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Doubles;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.profile.Preset;
import org.partisim.model.profile.Volume;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.workload.Compaction;
import org.partisim.model.workload.Load;
import org.partisim.model.workload.Retention;
import org.partisim.model.workload.Workload;

/** Chooses the volume for brokers whose {@code disk-size} is {@code auto}. */
public final class RentedDisk {
  /** The share of its size that a volume is planned to fill. It is assumed, as a common rule. */
  public static final double FULLNESS = 0.8;

  /** Throughput is bought for this many times the peak, to cover a lost zone and catching up. */
  public static final int THROUGHPUT_ROOM = 4;

  private static final double SMALLEST_BYTES = 10e9;

  /** The events after which no broker or consumer reads old data. */
  private static final ImmutableSet<EventSpec.Action> WITHOUT_COPYING =
      ImmutableSet.of(
          EventSpec.Action.KILL,
          EventSpec.Action.FREEZE,
          EventSpec.Action.SHUTDOWN,
          EventSpec.Action.ISOLATE,
          EventSpec.Action.KILL_PRODUCER,
          EventSpec.Action.ADD_CONSUMER,
          EventSpec.Action.STOP_CONSUMER,
          EventSpec.Action.KILL_CONSUMER);

  private RentedDisk() {}

  /** The scenario with the throughput and IOPS that its load needs. The size stays open. */
  public static Scenario withRates(Scenario scenario) {
    Hardware machine = scenario.cluster().hardware();
    if (!machine.autoDiskRates()) {
      return scenario;
    }
    Volume volume = limits(machine);
    double needed = THROUGHPUT_ROOM * peakBytesPerSecond(scenario);
    double least =
        takesWhatItGets(scenario)
            ? machine.get(Machine.DISK_WRITE)
            : volume.throughput().included();
    double throughput =
        Math.min(volume.throughput().most(), Math.max(least, Math.ceil(needed / 1e6) * 1e6));
    double iops = flushes(scenario) ? volume.iops().most() : volume.iopsFor(throughput);
    return scenario.withCluster(scenario.cluster().withHardware(with(machine, throughput, iops)));
  }

  /** The machine with the fastest disk that it would be given, however high the load. */
  public static Hardware fastest(Hardware machine) {
    if (!machine.autoDiskRates()) {
      return machine;
    }
    Volume volume = limits(machine);
    return with(machine, volume.throughput().most(), volume.iops().most());
  }

  private static Hardware with(Hardware machine, double throughput, double iops) {
    return machine
        .with(Machine.DISK_WRITE, throughput)
        .with(Machine.DISK_READ, throughput)
        .with(Machine.DISK_IOPS, iops);
  }

  /** The machine with a disk for so many bytes, or with the largest that it can have. */
  public static Hardware withSizeFor(Hardware machine, double bytes) {
    if (!machine.hasAutoDisk()) {
      return machine;
    }
    double most = limits(machine).size().most();
    double rounded =
        BigDecimal.valueOf(Doubles.constrainToRange(bytes / FULLNESS, SMALLEST_BYTES, most))
            .round(new MathContext(2, RoundingMode.UP))
            .doubleValue();
    return machine.with(Machine.DISK_SIZE, Math.min(rounded, most));
  }

  /** The most that a broker on the machine can hold. */
  public static double largestBytes(Hardware machine) {
    return machine.hasAutoDisk() ? limits(machine).size().most() : machine.get(Machine.DISK_SIZE);
  }

  private static Volume limits(Hardware machine) {
    return Preset.find(machine.name()).flatMap(Preset::volume).orElseThrow();
  }

  /** What a broker writes at the peak. Keys may leave one broker with more than its share. */
  private static double peakBytesPerSecond(Scenario scenario) {
    Workload workload = new Workload(scenario);
    double all = 0;
    double hottest = 0;
    for (Load load : Load.of(scenario, producer -> producer.rate().peakPerSecond())) {
      all += load.writtenBytesPerSecond() * (1 + cleanedPerByte(scenario, load));
      hottest +=
          load.bytesPerSecond()
              * workload.spread(load.producer(), load.topic().partitions()).largestShare()
              / load.topic().count();
    }
    ClusterSpec cluster = scenario.cluster();
    return cluster.sharedHost() ? all : Math.max(hottest, all / cluster.brokers());
  }

  /** What the log cleaner writes for each byte of a load. */
  private static double cleanedPerByte(Scenario scenario, Load load) {
    Retention retention = new Retention(scenario, load.topic());
    Compaction compaction = retention.compaction();
    double rate = load.bytesPerSecond() / load.topic().count() / load.topic().partitions();
    return compaction == null || Double.isInfinite(rate)
        ? 0
        : compaction.writtenPerByte(rate, retention.segmentBytes(rate));
  }

  /** Whether the disks do work that only their own speed limits, such as copying a replica. */
  private static boolean takesWhatItGets(Scenario scenario) {
    return scenario.cluster().autoscale() != null
        || flushes(scenario)
        || scenario.events().stream().anyMatch(event -> !WITHOUT_COPYING.contains(event.action()));
  }

  private static boolean flushes(Scenario scenario) {
    return scenario.topics().stream()
        .map(topic -> scenario.cluster().settings().forTopic(topic.config()))
        .anyMatch(
            topic ->
                topic.isStated(Setting.FLUSH_MESSAGES)
                    || (topic.isStated(Setting.FLUSH_MS)
                        && topic.isStated(Setting.FLUSH_SCHEDULER_INTERVAL_MS)));
  }
}
