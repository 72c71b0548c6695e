package org.partisim.model.analysis;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.metadata.Topic;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;
import org.partisim.model.workload.Load;
import org.partisim.model.workload.Spread;

/** The disk that each partition and broker needs once retention is reached, at the run's rates. */
final class DiskNeed implements Instrument {

  private final Cluster cluster;

  /** For each family with traffic, what one of its topics receives by partition number. */
  private final Map<TopicFamily, double[]> bytesPerSecond = new LinkedHashMap<>();

  private final Int2IntOpenHashMap segments = new Int2IntOpenHashMap();
  private final double[] neededBytes;
  private final double diskBytes;

  /** Works it out at the end of a run, for the replicas as they lie then. */
  DiskNeed(Cluster cluster, Window run) {
    this.cluster = cluster;
    diskBytes = cluster.spec().hardware().get(Machine.DISK_SIZE);
    neededBytes = new double[cluster.brokers().all().size()];
    addLoads(run);
    double[] inflow = new double[neededBytes.length];
    forEachLog(
        (partition, broker, retention, rate) -> {
          neededBytes[broker] += retention.retainedBytes(rate);
          inflow[broker] += rate;
        });
    double fitting = Math.min(1, diskBytes / neededBytes[fullest()]);
    forEachLog(
        (partition, broker, retention, rate) -> {
          double bytes = retention.retainedBytes(rate);
          segments.put(
              partition,
              (int)
                  Math.max(
                      1,
                      Math.ceil(
                          (Double.isFinite(bytes)
                                  ? bytes * fitting
                                  : diskBytes * rate / inflow[broker])
                              / retention.segmentSize(rate))));
        });
  }

  private void addLoads(Window run) {
    Scenario scenario = cluster.scenario();
    Map<String, Flow> written = new HashMap<>();
    run.flows.stream()
        .filter(flow -> !flow.key.isGroup())
        .forEach(flow -> written.put(flow.key.client(), flow));
    ToDoubleFunction<ProducerSpec> produced =
        producer -> requireNonNull(written.get(producer.name())).get(Flow.Count.PRODUCED);
    for (Load load :
        Load.of(
            scenario,
            producer ->
                Load.longRunRate(
                    scenario, producer, produced.applyAsDouble(producer) / run.seconds()))) {
      Flow flow = requireNonNull(written.get(load.producer().name()));
      double measured = flow.get(Flow.Count.STORED_BYTES) / flow.get(Flow.Count.PRODUCED);
      double withHeaders =
          Double.isNaN(measured) ? 1 : measured / Load.recordBytes(load.producer());
      TopicFamily family = cluster.history().family(load.topic().name());
      int partitions = family.topics().get(family.topics().size() - 1).partitionCount();
      Spread spread = cluster.workload().spread(load.producer(), partitions);
      double[] rates = bytesPerSecond.computeIfAbsent(family, key -> new double[partitions]);
      for (int index = 0; index < partitions; index++) {
        rates[index] +=
            load.bytesPerSecond() * withHeaders * spread.share(index) / family.topics().size();
      }
    }
  }

  private interface LogVisitor {
    void visit(int partition, int broker, Retention retention, double bytesPerSecond);
  }

  private record Retention(double seconds, double bytes, double segmentBytes, double rollSeconds) {
    static Retention of(Settings settings) {
      long millis = settings.number(Setting.RETENTION_MS);
      long bytes = settings.number(Setting.RETENTION_BYTES);
      return new Retention(
          millis < 0 ? Double.POSITIVE_INFINITY : millis / 1e3,
          bytes < 0 ? Double.POSITIVE_INFINITY : (double) bytes,
          (double) settings.number(Setting.SEGMENT_BYTES),
          settings.number(Setting.SEGMENT_MS) / 1e3);
    }

    double segmentSize(double bytesPerSecond) {
      return Math.min(segmentBytes, bytesPerSecond * rollSeconds);
    }

    /** Only whole segments are deleted, so at its peak a log holds one more than it must keep. */
    double retainedBytes(double bytesPerSecond) {
      double kept = Math.min(bytes, bytesPerSecond * seconds);
      return kept + segmentSize(bytesPerSecond);
    }
  }

  private void forEachLog(LogVisitor visitor) {
    bytesPerSecond.forEach(
        (family, rates) -> {
          Retention retention = Retention.of(family.settings());
          for (Topic topic : family.topics()) {
            for (int index = 0; index < rates.length; index++) {
              PartitionState state =
                  rates[index] == 0
                      ? null
                      : cluster.history().stateAt(topic.partition(index), cluster.history().end());
              for (int broker : state == null ? new int[0] : state.replicas()) {
                visitor.visit(topic.partition(index), broker, retention, rates[index]);
              }
            }
          }
        });
  }

  private int fullest() {
    return IntStream.range(0, neededBytes.length)
        .boxed()
        .max(Comparator.comparingDouble(broker -> neededBytes[broker]))
        .orElseThrow();
  }

  /** A partition's segments at steady state, but no more than fit before the disks are full. */
  int segments(int partition) {
    return segments.getOrDefault(partition, 1);
  }

  @Override
  public void finish(Findings findings) {
    int fullest = fullest();
    double needed = neededBytes[fullest];
    if (Double.isFinite(needed)) {
      findings.report(Metric.DISK_NEEDED_GB, needed / 1e9);
    }
    if (needed <= diskBytes) {
      return;
    }
    List<double[]> logs = new ArrayList<>();
    forEachLog(
        (partition, broker, retention, rate) -> {
          if (broker == fullest) {
            logs.add(new double[] {rate, retention.retainedBytes(rate)});
          }
        });
    double hours = secondsToFill(logs) / 3600;
    findings.report(Metric.DISK_FULL_HOURS, hours);
    boolean oneLog = logs.stream().anyMatch(log -> log[1] > diskBytes);
    findings.notice(new Notice.DiskFills(diskBytes, needed, hours, oneLog));
  }

  /** Each log, a rate and a final size, grows until it has that size. */
  private double secondsToFill(List<double[]> logs) {
    logs.sort(Comparator.comparingDouble(log -> log[1] / log[0]));
    double rate = logs.stream().mapToDouble(log -> log[0]).sum();
    double room = diskBytes;
    for (double[] log : logs) {
      if (room / rate <= log[1] / log[0]) {
        break;
      }
      room -= log[1];
      rate -= log[0];
    }
    return room / rate;
  }
}
