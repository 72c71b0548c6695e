package org.partisim.experiments.importer;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.partisim.experiments.scenario.TimeSeries;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.spec.Setting;

/** Writes the entry of one producer. */
final class ProducerText {
  /** A longer series is written as about so many steps. */
  private static final int MOST_POINTS = 300;

  private final YamlText text;
  private final FoundProducer producer;
  private final long originNanos;

  private ProducerText(YamlText text, FoundProducer producer, long originNanos) {
    this.text = text;
    this.producer = producer;
    this.originNanos = originNanos;
  }

  static void writeAll(YamlText text, Map<String, FoundProducer> producers) {
    NavigableSet<Long> starts = new TreeSet<>();
    producers.values().stream()
        .map(each -> each.rate)
        .filter(Objects::nonNull)
        .filter(rate -> rate.size() > 1)
        .forEach(rate -> starts.add(rate.nanos(0)));
    text.line("\nproducers:");
    producers.forEach(
        (name, producer) -> {
          // Series that were measured together keep their distance in time.
          TimeSeries rate = producer.rate;
          Long origin =
              rate == null ? null : starts.ceiling(rate.nanos(0) - Duration.ofDays(31).toNanos());
          text.line("  " + YamlText.scalar(name) + ":");
          new ProducerText(text, producer, Objects.requireNonNullElse(origin, 0L)).write();
        });
  }

  private void write() {
    TimeSeries rate = producer.rate;
    text.line("    topic: " + YamlText.scalar(producer.topic));
    text.line(
        "    count: "
            + producer.count
            + (rate == null ? YamlText.FILL_IN + "producer processes" : ""));
    if (rate == null) {
      text.line("    rate: 1000/s" + YamlText.FILL_IN + "for all of them together, or as 5MB/s");
    } else if (IntStream.range(0, rate.size()).allMatch(i -> rate.value(i) == rate.last())) {
      text.line("    rate: " + level(rate.last()) + (producer.rateInBytes ? " compressed" : ""));
    } else {
      writeShape(rate);
    }
    text.line(
        "    record-size: "
            + (producer.recordBytes > 0
                ? producer.recordBytes + "B"
                : "1KiB" + YamlText.FILL_IN + "before compression"));
    text.lineIf(producer.even, "    arrivals: even");
    if (producer.keyCount > 0) {
      text.line(
          "    keys: {count: "
              + producer.keyCount
              + "}"
              + (producer.keysGuessed
                  ? YamlText.FILL_IN
                      + "the different keys, which decide the size of a compacted topic"
                  : ""));
      text.lineIf(producer.keyBytes > 0, "    key-size: " + producer.keyBytes + "B");
    } else if (!producer.even && !producer.measured) {
      text.line("    keys: none" + YamlText.FILL_IN + "or random, or {count: 100000}");
    }
    text.lineIf(
        producer.compressionRatio > 0,
        "    compression-ratio: " + Numbers.plain(producer.compressionRatio, 3));
    text.lineIf(
        producer.transactional,
        "    transaction: {interval: 100ms}" + YamlText.FILL_IN + "the time from begin to commit");
    text.lineIf(
        producer.quota > 0, "    quota: {producer_byte_rate: " + Math.round(producer.quota) + "}");
    text.lineIf(producer.librdkafka, "    client: librdkafka");
    text.config("    ", producer.config, Setting::key);
  }

  private void writeShape(TimeSeries rate) {
    text.line(
        "    rate:  # %s over %s; mean %s, peak %s"
            .formatted(
                Numbers.count(rate.size(), "value"),
                Numbers.duration(rate.spanNanos() / 1e6),
                level(Numbers.significant(rate.mean(), 3)),
                level(Numbers.significant(rate.peak(), 3))));
    text.lineIf(producer.rateInBytes, "      compressed: true");
    TimeSeries points = rate.size() > MOST_POINTS ? rate.asSteps(MOST_POINTS) : rate;
    text.wrapped(
        rate.size() > MOST_POINTS ? "      steps: {" : "      ramp: {",
        IntStream.range(0, points.size())
            .mapToObj(i -> time(points.nanos(i) - originNanos) + ": " + level(points.value(i)))
            .toList(),
        "}");
  }

  private static String time(long nanos) {
    return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString() + "s";
  }

  private String level(double perSecond) {
    if (Double.isInfinite(perSecond)) {
      return "max";
    }
    return producer.rateInBytes
        ? Numbers.plain(perSecond / 1e6, 6) + "MB/s"
        : Numbers.plain(perSecond, 6) + "/s";
  }
}
