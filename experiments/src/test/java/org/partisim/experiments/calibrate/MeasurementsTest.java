package org.partisim.experiments.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Distribution;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Setting;

class MeasurementsTest {
  private static final Study STUDY =
      Study.parse(
          "s",
          """
      cluster: {brokers: 3}
      topics: {t: {partitions: 6}}
      producers: {p: {topic: t, rate: 100/s, record-size: 1KiB, keys: random, config: {linger.ms: 3}}}
      """,
          List.of());
  private static final String RUN =
      "90000000 records sent, 90000.0 records/sec (8.58 MB/sec), 2.50 ms avg latency, 300.00 ms max latency, 2 ms 50th, 12 ms 95th, 31 ms 99th, 90 ms 99.9th.\n";

  @TempDir Path folder;

  private List<Measurement> read(String text) throws IOException {
    return Measurements.read(
        List.of(Files.writeString(folder.resolve("m"), text)), STUDY, warning -> {});
  }

  @Test
  void aTableChangesTheScenarioRowByRow() throws IOException {
    List<Measurement> measurements =
        read(
            """
        Load test of May

        topics.t.partitions;Produce latency p50 (ms);broker_cpu_cores;fitted;note
        12;2,5;;yes;first try
        ;4,25;0,5;NO;
        """);
    assertThat(measurements)
        .extracting(
            m -> List.of(m.runs().get(0).partitionCount(), m.metric(), m.value(), m.heldOut()))
        .containsExactly(
            List.of(12L, Metric.PRODUCE_LATENCY_P50_MS, 2.5, false),
            List.of(6L, Metric.PRODUCE_LATENCY_P50_MS, 4.25, true),
            List.of(6L, Metric.BROKER_CPU_CORES, 0.5, true));
  }

  @Test
  void remarksAndARowOfUnitsChangeNothing() throws IOException {
    List<Measurement> measurements =
        read(
            """
            Measured on,producers.p.rate,producers.p.record-size,produce_latency_p50_ms,Who
            ,records/s,bytes,ms,
            2026-05-04,2000,200,4.5,night shift
            """);
    assertThat(measurements).extracting(Measurement::value).containsExactly(4.5);
    assertThat(measurements.get(0).runs())
        .isEqualTo(
            read("producers.p.rate,producers.p.record-size,produce_latency_p50_ms\n2000/s,200B,4.5\n")
                .get(0)
                .runs());
  }

  @Test
  void aResultInAnotherUnitIsConverted() throws IOException {
    assertThat(read("produce_latency_p50_ms,broker_cpu_utilisation\nus,%\n4500,25\n2 s,\n"))
        .extracting(Measurement::value)
        .containsExactly(4.5, 0.25, 2000.0);
    assertThatThrownBy(() -> read("produce_latency_p50_ms (MB),note\n4500,first\n"))
        .hasMessageContaining("can't be in 'MB'");
  }

  @Test
  void anUnknownColumnOfFiguresIsRefused() {
    assertThatThrownBy(() -> read("partitions,produced_mb_per_s\n3,4\n"))
        .hasMessageContaining("column 1, 'partitions', holds figures");
    assertThatThrownBy(() -> read("topics.t.partitons,produced_mb_per_s\n3,4\n"))
        .hasMessageContaining("line 2")
        .hasMessageContaining("'partitions'");
  }

  @Test
  void aBenchmarkWithAnEmptyBufferOnlyChecksTheFitAtItsOwnRate() throws IOException {
    assertThat(
            read(
                "kafka-producer-perf-test --topic t --throughput -1 --command-property compression.type=lz4\n"
                    + RUN))
        .isNotEmpty()
        .allSatisfy(
            measurement -> {
              ProducerSpec producer = measurement.runs().get(0).producers().get(0);
              assertThat(
                      List.of(measurement.heldOut(), producer.rate(), producer.compressionRatio()))
                  .containsExactly(true, new Rate.Constant(90_000), 1.0);
            });
  }

  @Test
  void aBenchmarkThatFellShortOfItsLimitRanFlatOut() throws IOException {
    List<Measurement> measurements =
        read(
            "kafka-producer-perf-test --topic t --throughput 500000 --command-property acks=1\n"
                + RUN.replace("2.50 ms avg", "2500.00 ms avg"));
    assertThat(measurements)
        .extracting(Measurement::metric)
        .containsExactly(
            Metric.PRODUCED_RECORDS_PER_S,
            Metric.PRODUCE_LATENCY_MEAN_MS,
            Metric.PRODUCE_LATENCY_P99_MS);
    ProducerSpec producer = measurements.get(0).runs().get(0).producers().get(0);
    assertThat(
            List.of(
                producer.rate(),
                producer.keys(),
                producer.recordSize(),
                producer.config().values()))
        .containsExactly(
            Rate.max(),
            Keys.NONE,
            Distribution.fixed(100),
            Map.of(Setting.ACKS, "1", Setting.LINGER_MS, "3"));
  }

  @Test
  void aBenchmarksWarmUpIsLeftOut() throws IOException {
    String start =
        """
      kafka-producer-perf-test --throughput 100
      400 records sent, 80.0 records/sec (0.01 MB/sec), 300.0 ms avg latency, 900.0 ms max latency.
      500 records sent, 100.0 records/sec (0.01 MB/sec), 9.0 ms avg latency, 20.0 ms max latency.
      500 records sent, 100.0 records/sec (0.01 MB/sec), 7.0 ms avg latency, 20.0 ms max latency.
      1400 records sent, 89.0 records/sec (0.01 MB/sec), 91.43 ms avg latency, 900.00 ms max latency, 10 ms 50th, 400 ms 95th, 800 ms 99th, 900 ms 99.9th.
      """;
    assertThat(read(start)).extracting(Measurement::value).containsExactly(8.0);
    String steady =
        "900 steady state records sent, 100.0 records/sec (0.01 MB/sec), 7.50 ms avg latency, 20.00 ms max latency, 7 ms 50th, 12 ms 95th, 15 ms 99th, 20 ms 99.9th.";
    assertThat(read(start + steady)).extracting(Measurement::value).containsExactly(7.5, 7.0, 15.0);
  }

  @Test
  void aBenchmarkMustAgreeWithTheScenario() {
    assertThatThrownBy(() -> read(RUN)).hasMessageContaining("--throughput is unknown");
  }
}
