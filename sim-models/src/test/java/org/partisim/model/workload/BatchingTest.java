package org.partisim.model.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.Codec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

class BatchingTest {
  private static final TopicSpec TOPIC = TopicSpec.of("t", 1, 1);

  /** Kafka's own record classes gave these ratios on JSON events of 480 bytes. */
  @ParameterizedTest
  @CsvSource({
    "lz4, 3.61, 1, 1.07",
    "lz4, 3.61, 2, 1.59",
    "lz4, 3.61, 5, 2.31",
    "lz4, 3.61, 20, 3.13",
    "lz4, 3.61, 100, 3.56",
    "zstd, 6.39, 1, 1.28",
    "zstd, 6.39, 2, 2.01",
    "zstd, 6.39, 5, 3.31",
    "zstd, 6.39, 20, 5.21",
    "zstd, 6.39, 100, 6.19"
  })
  void compressionImprovesWithTheRecordsInABatch(
      String codec, double full, int records, double ratio) {
    ProducerSpec producer =
        ProducerSpec.of("p", "t", Rate.max(), 480)
            .withCompressionRatio(full)
            .with(Setting.COMPRESSION_TYPE, codec)
            .with(Setting.BATCH_SIZE, (int) (490_000 / full));
    Batching batching = new Batching(Traffic.CLUSTER, TOPIC, producer);

    assertThat(
            (double) batching.batchBytes(Codec.NONE, records, 0)
                / batching.batchBytes(batching.sentWith(), records, 0))
        .isCloseTo(ratio, withinPercentage(11));
  }

  @Test
  void aTopicWithItsOwnCodecStoresLessAndCostsTheBrokersMore() {
    Scenario plain =
        Traffic.scenario(Traffic.CLUSTER, 3, Traffic.producer(Traffic.perSecond(20_000)));
    RunResult before = Simulator.run(plain);
    RunResult after =
        Simulator.run(
            plain.withTopics(
                List.of(plain.topics().get(0).with(Setting.TOPIC_COMPRESSION_TYPE, "gzip"))));

    assertThat(after.get(Metric.DISK_NEEDED_GB))
        .isCloseTo(before.get(Metric.DISK_NEEDED_GB) / 3, withinPercentage(5));
    assertThat(after.get(Metric.BROKER_CPU_CORES))
        .isGreaterThan(before.get(Metric.BROKER_CPU_CORES) + 0.2);
    assertThat(after.get(Metric.BATCH_BYTES_MEAN))
        .isCloseTo(before.get(Metric.BATCH_BYTES_MEAN), withinPercentage(5));
  }
}
