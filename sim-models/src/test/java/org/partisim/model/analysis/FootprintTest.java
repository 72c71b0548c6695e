package org.partisim.model.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.model.Simulator;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

class FootprintTest {
  private static RunResult run(Hardware hardware, int partitions) {
    return Simulator.run(
        Scenario.of(
            ClusterSpec.of(MetadataMode.KRAFT, 3).withHardware(hardware),
            TopicSpec.of("t", partitions, 3)));
  }

  @ParameterizedTest
  @CsvSource({"MAX_MAP_COUNT, 2000", "MAX_OPEN_FILES, 1024", "HEAP, 160e6"})
  void aBrokerPastALimitIsReportedWithTheLimitsName(Machine limit, double allowed) {
    Hardware hardware = Hardware.preset(ClusterSpec.DEFAULT_HARDWARE).with(limit, allowed);
    RunResult past = run(hardware, 1000);

    assertThat(run(hardware, 100).get(Metric.LIMIT_EXCEEDED)).isZero();
    assertThat(past.get(Metric.LIMIT_EXCEEDED)).isOne();
    assertThat(past.notices())
        .anyMatch(
            notice -> notice instanceof Notice.LimitExceeded exceeded && exceeded.limit() == limit);
  }

  @Test
  void retainedSegmentsTakeFilesAndMaps() {
    TopicSpec topic =
        TopicSpec.of("t", 10, 3)
            .with(Setting.RETENTION_BYTES, 100_000_000)
            .with(Setting.RETENTION_CHECK_INTERVAL_MS, 1000)
            .with(Setting.FILE_DELETE_DELAY_MS, 0)
            .with(Setting.SEGMENT_BYTES, 1_000_000);
    Scenario idle = Scenario.of(ClusterSpec.of(MetadataMode.KRAFT, 3), topic);
    RunResult without = Simulator.run(idle);
    RunResult with =
        Simulator.run(
            idle.withProducers(
                ProducerSpec.of("p", "t", new Rate.Constant(100), 1000).withKeys(Keys.RANDOM)));

    assertThat(with.get(Metric.BROKER_OPEN_FILES) - without.get(Metric.BROKER_OPEN_FILES))
        .isCloseTo(10 * 100, withinPercentage(3));
    assertThat(with.get(Metric.BROKER_MEMORY_MAPS) - without.get(Metric.BROKER_MEMORY_MAPS))
        .isCloseTo(2 * 10 * 100, withinPercentage(3));
  }
}
