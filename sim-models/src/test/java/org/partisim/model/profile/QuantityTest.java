package org.partisim.model.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantityTest {
  @ParameterizedTest
  @CsvSource({
    "BYTE_RATE, 80MBps, 80e6",
    "BYTE_RATE, 80Mbps, 10e6",
    "BYTE_RATE, 8 gbit/sec, 1e9",
    "BYTE_RATE, 5mb/s, 5e6",
    "BYTES, 2Gi, 2147483648",
    "TIME, 1.5 seconds, 1.5e9",
    "TIME, 0, 0",
    "RECORD_RATE, 6_000 msg/min, 100"
  })
  void readsWhatPeopleWrite(Quantity quantity, String text, double value) {
    assertThat(quantity.parse(text)).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({
    "BYTE_RATE, 10Gb/s, could be bits or bytes",
    "BYTE_RATE, 10MBPS, could be bits or bytes",
    "TIME, 5m, expected a time",
    "BYTES, 100, expected a size"
  })
  void refusesWhatCouldMeanTwoThings(Quantity quantity, String text, String reason) {
    assertThatThrownBy(() -> quantity.parse(text)).hasMessageContaining(reason);
  }

  @ParameterizedTest
  @CsvSource({
    "BYTES, 16KiB",
    "BYTES, 1.5GB",
    "BYTES, 1001B",
    "BYTE_RATE, 1187.5MB/s",
    "TIME, 15min",
    "TIME, 0.25ns",
    "RECORD_RATE, 0.5/s",
    "NUMBER, 65530"
  })
  void writesTheShortestExactForm(Quantity quantity, String text) {
    assertThat(quantity.format(quantity.parse(text))).isEqualTo(text);
  }
}
