package org.partisim.model.capacity;

import com.google.common.collect.Multimaps;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.metadata.Topic;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.result.Notice;
import org.partisim.model.workload.Load;
import org.partisim.model.workload.Retention;

/** The disk that each partition and broker needs once retention is reached. */
public final class DiskNeed {

  /** A partition that holds data, and the most that it will hold. */
  private record Log(
      TopicFamily family,
      PartitionState state,
      double bytesPerSecond,
      double bytes,
      double remoteBytes) {
    double plannedBytes() {
      return Double.isFinite(bytes) ? bytes : bytesPerSecond * Retention.HORIZON_SECONDS;
    }
  }

  private final List<Log> logs = new ArrayList<>();

  private final int brokers;
  private final int fullest;

  /** Works it out for the replicas as they lie now, and for loads at their mean over days. */
  public DiskNeed(Layout layout, List<Load> loads) {
    Map<TopicFamily, double[]> rates = layout.byPartition(loads, Load::bytesPerSecond);
    for (TopicFamily family : layout.history().families()) {
      if (rates.containsKey(family) || family.spec().sizeBytes() > 0) {
        addLogs(layout, family, rates.getOrDefault(family, new double[layout.partitions(family)]));
      }
    }
    brokers = 1 + logs.stream().mapToInt(log -> Ints.max(log.state.replicas())).max().orElse(0);
    double[] planned = byBroker(logs, Log::plannedBytes);
    fullest = Doubles.indexOf(planned, Doubles.max(planned));
  }

  private void addLogs(Layout layout, TopicFamily family, double[] rates) {
    Retention retention = family.retention();
    double total = Arrays.stream(rates).sum();
    double size = (double) Math.max(0, family.spec().sizeBytes());
    for (Topic topic : family.topics()) {
      for (int index = 0; index < rates.length; index++) {
        double stated = total == 0 ? size / rates.length : size * rates[index] / total;
        double bytes =
            Math.max(retention.localPart(stated, rates[index]), retention.peakBytes(rates[index]));
        double remote =
            retention.isTiered() ? Math.max(stated, retention.remoteBytes(rates[index])) : 0;
        if (bytes > 0) {
          logs.add(
              new Log(family, layout.state(topic.partition(index)), rates[index], bytes, remote));
        }
      }
    }
  }

  private double[] byBroker(List<Log> some, ToDoubleFunction<Log> amount) {
    double[] sums = new double[brokers];
    for (Log log : some) {
      for (int broker : log.state.replicas()) {
        sums[broker] += amount.applyAsDouble(log);
      }
    }
    return sums;
  }

  /** On the fullest broker. It is infinite if some topic never deletes anything. */
  public double neededBytes() {
    return Doubles.max(byBroker(logs, Log::bytes));
  }

  /** The same, with {@link Retention#HORIZON_SECONDS} of the topics that never delete anything. */
  public double plannedBytes() {
    return byBroker(logs, Log::plannedBytes)[fullest];
  }

  /** What remote storage holds, with {@link Retention#HORIZON_SECONDS} of what is never deleted. */
  public double remoteBytes() {
    return logs.stream().mapToDouble(Log::remoteBytes).sum();
  }

  /**
   * What one topic entry needs on the broker that has most of it, on all of them, and in remote
   * storage.
   */
  public record OfTopic(double fullestBytes, double totalBytes, double remoteBytes) {}

  /** For each topic entry that holds data, by name. */
  public Map<String, OfTopic> byTopic() {
    Map<String, OfTopic> needs = new LinkedHashMap<>();
    Multimaps.index(logs, Log::family)
        .asMap()
        .forEach(
            (family, own) -> {
              double[] bytes = byBroker(List.copyOf(own), Log::bytes);
              needs.put(
                  family.spec().name(),
                  new OfTopic(
                      Doubles.max(bytes),
                      Arrays.stream(bytes).sum(),
                      own.stream().mapToDouble(Log::remoteBytes).sum()));
            });
    return needs;
  }

  /** Each partition's segments, but no more than fit before disks of this size are full. */
  public IntUnaryOperator segments(double diskBytes) {
    double fitting = Math.min(1, diskBytes / plannedBytes());
    Int2IntOpenHashMap segments = new Int2IntOpenHashMap();
    for (Log log : logs) {
      double segmentBytes = log.family.retention().segmentBytes(log.bytesPerSecond);
      segments.put(
          log.state.partition(),
          (int) Math.max(1, Math.ceil(log.plannedBytes() * fitting / segmentBytes)));
    }
    return partition -> segments.getOrDefault(partition, 1);
  }

  /** Says when the fullest broker's disk fills, if one of this size does. */
  public Optional<Notice.DiskFills> fills(double diskBytes) {
    double needed = neededBytes();
    if (needed <= diskBytes) {
      return Optional.empty();
    }
    double seconds = Double.POSITIVE_INFINITY;
    List<List<Log>> held = Stream.<List<Log>>generate(ArrayList::new).limit(brokers).toList();
    for (Log log : logs) {
      for (int broker : log.state.replicas()) {
        held.get(broker).add(log);
      }
    }
    for (List<Log> own : held) {
      seconds = Math.min(seconds, secondsToFill(own, diskBytes));
    }
    boolean onePartition = logs.stream().anyMatch(log -> log.plannedBytes() > diskBytes);
    return Optional.of(new Notice.DiskFills(diskBytes, needed, seconds / 3600, onePartition));
  }

  /**
   * Each log grows from nothing until it has its final size. One without traffic has it at once.
   */
  private static double secondsToFill(List<Log> logs, double diskBytes) {
    if (logs.stream().mapToDouble(Log::bytes).sum() <= diskBytes) {
      return Double.POSITIVE_INFINITY;
    }
    ToDoubleFunction<Log> secondsToGrow =
        log -> log.bytesPerSecond == 0 ? 0 : log.bytes / log.bytesPerSecond;
    logs.sort(Comparator.comparingDouble(secondsToGrow));
    double rate = logs.stream().mapToDouble(Log::bytesPerSecond).sum();
    double room = diskBytes;
    for (Log log : logs) {
      if (log.bytesPerSecond > 0 && room / rate <= secondsToGrow.applyAsDouble(log)) {
        break;
      }
      room -= log.bytes;
      rate -= log.bytesPerSecond;
    }
    return room <= 0 ? 0 : room / rate;
  }
}
