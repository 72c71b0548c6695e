package org.partisim.model.analysis;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.partisim.model.capacity.Bill;
import org.partisim.model.capacity.DiskNeed;
import org.partisim.model.capacity.Footprint;
import org.partisim.model.capacity.RentedDisk;
import org.partisim.model.operations.Operations;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.workload.Batching;
import org.partisim.model.workload.Load;

/** Reports what the run's load takes up on the brokers, the disk bought for it, and the bill. */
final class Spending implements Instrument {
  /** So many records show how full a producer's batches are. */
  private static final int TELLING_RECORDS = 1000;

  private final Cluster cluster;
  private final List<Load> loads = new ArrayList<>();

  /** By topic entry, the bytes a second before compression and as stored. */
  private final Map<String, double[]> compression = new LinkedHashMap<>();

  private final DiskNeed need;
  private final Hardware machine;

  /** Works it out at the end of a run, for the replicas as they lie then. */
  Spending(Cluster cluster, Window run, Window steady) {
    this.cluster = cluster;
    Scenario scenario = cluster.scenario();
    Function<ProducerSpec, Flow> flowOf = producer -> run.written(producer.name());
    ToDoubleFunction<ProducerSpec> rate =
        producer ->
            Load.longRunRate(
                scenario,
                producer,
                flowOf.apply(producer).get(Flow.Count.PRODUCED) / run.seconds());
    for (Load load : Load.of(scenario, rate)) {
      // An outage fills batches, and a month is mostly without one.
      boolean seen =
          steady.nanos > 0
              && steady.written(load.producer().name()).get(Flow.Count.PRODUCED) >= TELLING_RECORDS;
      add(load, seen ? steady : run);
    }
    need = new DiskNeed(cluster.layout(), loads);
    machine = RentedDisk.withSizeFor(cluster.spec().hardware(), need.plannedBytes());
  }

  /**
   * The run has shown how full the batches really are. The difference from the estimate is kept to
   * a hundredth, so that chance alone seldom changes the bill.
   */
  private void add(Load load, Window window) {
    double recordsPerSecond = load.recordsPerSecond();
    ProducerSpec producer = load.producer();
    Flow flow = window.written(producer.name());
    double measured = flow.get(Flow.Count.STORED_BYTES) / flow.get(Flow.Count.PRODUCED);
    Batching batching = cluster.workload().batching(producer);
    double expected = batching.storedRecordBytes(flow.get(Flow.Count.PRODUCED) / window.seconds());
    double factor = Double.isNaN(measured) ? 1 : Math.round(100 * measured / expected) / 100.0;
    loads.add(
        new Load(
            producer,
            load.topic(),
            load.readers(),
            recordsPerSecond,
            load.bytesPerSecond() * factor));
    double[] bytes = compression.computeIfAbsent(producer.topic(), topic -> new double[2]);
    bytes[0] += recordsPerSecond * batching.recordBytes();
    bytes[1] += load.bytesPerSecond() * factor;
  }

  @Override
  public void finish(Findings findings) {
    reportFootprint(findings);
    reportDisk(findings);
    reportCompression(findings);
    Operations operations = cluster.operations();
    double brokers =
        cluster.spec().autoscale() == null
            ? operations.brokerCount()
            : operations.brokerNanos() / cluster.scenarioTime();
    Bill bill = Bill.of(cluster.spec(), machine, brokers, loads, need.remoteBytes());
    bill.items().forEach(findings::report);
    findings.report(Metric.BILLED_BROKERS, brokers);
    findings.report(Metric.MONTHLY_COST_USD, bill.total());
  }

  private void reportFootprint(Findings findings) {
    Footprint footprint =
        new Footprint(cluster.layout(), need.segments(machine.get(Machine.DISK_SIZE)));
    int[] members =
        IntStream.range(0, cluster.brokers().all().size())
            .filter(
                broker ->
                    footprint.holdsReplicas(broker) || cluster.broker(broker).node().isRunning())
            .toArray();
    findings.report(
        Metric.METADATA_RESPONSE_BYTES,
        (double) MetadataSize.of(cluster.history(), cluster.spec(), members));
    findings.report(Metric.BROKER_HEAP_MB, footprint.heapBytes() / 1e6);
    findings.report(Metric.BROKER_OPEN_FILES, footprint.openFiles());
    findings.report(Metric.BROKER_MEMORY_MAPS, footprint.memoryMaps());
    for (Notice limit : footprint.limitsPassed(1)) {
      findings.report(Metric.LIMIT_EXCEEDED, 1);
      findings.notice(limit);
    }
  }

  private void reportDisk(Findings findings) {
    if (Double.isFinite(need.neededBytes())) {
      findings.report(Metric.DISK_NEEDED_GB, need.neededBytes() / 1e9);
    }
    need.byTopic()
        .forEach(
            (topic, bytes) -> {
              findings.reportForTopic(topic, Metric.DISK_NEEDED_GB, bytes.fullestBytes() / 1e9);
              findings.reportForTopic(topic, Metric.STORED_GB, bytes.totalBytes() / 1e9);
              findings.reportForTopic(topic, Metric.REMOTE_STORAGE_GB, bytes.remoteBytes() / 1e9);
            });
    findings.report(Metric.DISK_SIZE_GB, machine.get(Machine.DISK_SIZE) / 1e9);
    findings.report(Metric.DISK_THROUGHPUT_MB_PER_S, machine.get(Machine.DISK_WRITE) / 1e6);
    findings.report(Metric.DISK_IOPS, machine.get(Machine.DISK_IOPS));
    need.fills(machine.get(Machine.DISK_SIZE))
        .ifPresent(
            fills -> {
              findings.report(Metric.DISK_FULL_HOURS, fills.hours());
              findings.notice(fills);
            });
  }

  private void reportCompression(Findings findings) {
    double before = 0;
    double stored = 0;
    for (Map.Entry<String, double[]> topic : compression.entrySet()) {
      double[] bytes = topic.getValue();
      if (bytes[1] > 0) {
        findings.ofTopic(topic.getKey()).put(Metric.COMPRESSION_RATIO, bytes[0] / bytes[1]);
        before += bytes[0];
        stored += bytes[1];
      }
    }
    findings.report(Metric.COMPRESSION_RATIO, before / stored);
  }
}
