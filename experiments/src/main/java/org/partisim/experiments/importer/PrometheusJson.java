package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;
import static org.partisim.core.Time.MILLISECOND;

import com.google.common.primitives.Doubles;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.partisim.experiments.scenario.RateUnit;
import org.partisim.experiments.scenario.TimeSeries;

/** Reads a saved answer to a query of Prometheus's HTTP API. */
final class PrometheusJson {
  private PrometheusJson() {}

  /** Returns whether the document was such an answer. */
  static boolean read(
      Source source, Doc doc, TrafficHints hints, KafkaMetrics metrics, TopicTraffic traffic) {
    Doc data = doc.has("data") ? doc.at("data") : doc;
    if (!data.has("resultType") && !doc.has("errorType")) {
      return false;
    }
    List<Doc> results = data.at("result").items();
    checkArgument(
        results.stream().anyMatch(Doc::isMap), "the Prometheus query failed, or found no series");
    doc.skip();
    for (Doc result : results) {
      Map<String, String> labels = result.at("metric").texts();
      NavigableMap<Long, Double> points = new TreeMap<>();
      for (Doc point :
          result.has("values") ? result.at("values").items() : List.of(result.at("value"))) {
        List<Doc> pair = point.items();
        Double value =
            pair.size() == 2
                ? Doubles.tryParse(pair.get(1).text().replace("Inf", "Infinity"))
                : null;
        if (value == null) {
          throw new IllegalArgumentException(
              point.path() + " must hold pairs of a time and a number");
        }
        if (Double.isFinite(value)) {
          points.put(Math.round(pair.get(0).number(0) * 1000) * MILLISECOND, value);
        }
      }
      String name = labels.getOrDefault("__name__", "");
      if (points.isEmpty()) {
        continue;
      }
      KafkaMetrics.Key key = new KafkaMetrics.Key(name, labels, Optional.empty());
      if (KafkaMetrics.mightRead(name)
          || (name.startsWith("kafka_") && hints.unitOf(source).isEmpty())) {
        metrics.add(key, TimeSeries.of(points));
      } else {
        addRates(source, labels, TimeSeries.of(points), hints, traffic);
      }
    }
    return true;
  }

  /** Functions such as {@code rate} drop the metric's name, and with it what the numbers count. */
  private static void addRates(
      Source source,
      Map<String, String> labels,
      TimeSeries values,
      TrafficHints hints,
      TopicTraffic traffic) {
    RateUnit unit =
        hints
            .unitOf(source)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "the answer doesn't say what its values count. Set --unit /s for records or --unit B/s for bytes, or --unit "
                            + source.name()
                            + "=B/s for this file alone"));
    checkArgument(
        !hints.counter() || values.size() > 1,
        "a running total needs two values or more to give a rate");
    TimeSeries perSecond = hints.counter() ? values.growth() : values.times(1 / unit.seconds());
    traffic.add(
        source.path().toString(),
        labels.getOrDefault("topic", TopicTraffic.ALL_TOPICS),
        unit.inBytes(),
        perSecond.times(unit.size()));
  }
}
