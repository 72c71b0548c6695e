package org.partisim.model.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HardwareTest {
  @Test
  void everyPresetIsCompleteAndEveryFigureHasAKnownSource() {
    List<String> sources = Citation.all().stream().map(Citation::name).toList();
    for (Preset preset : Preset.all()) {
      Hardware machine = Hardware.preset(preset.name());
      assertThat(machine.figures()).containsOnlyKeys(Hardware.FIGURES.keySet());
      assertThat(preset.entries()).extracting(Preset.Entry::source).isSubsetOf(sources);
      machine
          .volume()
          .ifPresent(
              volume -> {
                assertThat(machine.get(Machine.DISK_WRITE))
                    .isLessThanOrEqualTo(volume.throughput().most());
                assertThat(machine.get(Machine.DISK_IOPS))
                    .isLessThanOrEqualTo(volume.iops().most());
              });
    }
  }

  /** The baselines in the EC2 guide's table of EBS-optimized instances. */
  @ParameterizedTest
  @CsvSource({"m5.large, 81.25e6, 3600", "m5.xlarge, 143.75e6, 6000", "m5.2xlarge, 287.5e6, 12000"})
  void aMachineLimitsItsVolume(String name, double throughput, double iops) {
    Volume volume = Hardware.preset(name).volume().orElseThrow();
    assertThat(volume.throughput().most()).isEqualTo(throughput);
    assertThat(volume.iops().most()).isEqualTo(iops);
  }

  @Test
  void aVolumeIsPricedBySizeThroughputAndIops() {
    Hardware machine = Hardware.preset("m7g.2xlarge").with(Machine.DISK_SIZE, 1e12);
    double extraMegabytes = 312.5 - 125 * 1.048576;
    assertThat(machine.monthlyDiskPrice()).isCloseTo(80 + extraMegabytes * 0.04, within(1e-9));
    assertThat(
            machine.with(Machine.DISK_IOPS, 12000).monthlyDiskPrice() - machine.monthlyDiskPrice())
        .isCloseTo(45, within(1e-9));
  }

  @Test
  void fixedDisksCostNothing() {
    for (Hardware machine :
        List.of(
            Hardware.preset("i3en.2xlarge"),
            Hardware.preset("m5.4xlarge")
                .with(Machine.DISK_SIZE, 1e12)
                .with(Machine.DISK_PRICE, 0))) {
      assertThat(machine.volume()).isEmpty();
      assertThat(machine.monthlyDiskPrice()).isZero();
    }
  }

  @Test
  void anMskBrokerStartsWithTheDefaultThroughput() {
    Hardware broker = Hardware.preset("kafka.m7g.4xlarge").with(Machine.DISK_SIZE, 1e12);
    assertThat(broker.provider()).isEqualTo(Provider.MSK);
    assertThat(broker.get(Machine.DISK_WRITE)).isEqualTo(250 * 0x1p20);
    assertThat(broker.volume().orElseThrow().throughput().most()).isEqualTo(625e6);
    assertThat(broker.monthlyDiskPrice()).isCloseTo(100, within(1e-9));
  }

  @Test
  void anotherSustainedRateTakesTheBurstAway() {
    Hardware small = Hardware.preset("m7g.large");
    assertThat(small.get(Machine.NETWORK_BURST)).isEqualTo(12.5e9 / 8);
    assertThat(small.with(Machine.NETWORK, small.get(Machine.NETWORK))).isEqualTo(small);
    Hardware slower = small.with(Machine.NETWORK, 20e6);
    assertThat(slower.get(Machine.NETWORK_BURST)).isZero();
    assertThat(slower.get(Machine.DISK_BURST)).isEqualTo(1250e6);
  }
}
