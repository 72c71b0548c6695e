package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;
import static org.partisim.core.Time.MILLISECOND;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.TimeSeries;

/** Reads scrapes in Prometheus's text format, and gives their samples times. */
final class PrometheusText {
  private static final Pattern FIRST =
      Pattern.compile(
          "^\\h*kafka_\\w+(\\{.*}\\h*|\\h+)[-+\\dNI]\\S*(\\h+[\\d.]+)?\\h*$", Pattern.MULTILINE);
  private static final Pattern SAMPLE =
      Pattern.compile("(\\w+)\\h*(?:\\{(.*)}\\h*|\\h)(\\S+)(?:\\h+(\\d+(?:\\.\\d+)?))?");
  private static final Pattern LABEL =
      Pattern.compile("(\\w+)\\h*=\\h*\"((?:[^\"\\\\]++|\\\\.)*+)\"");
  private static final Pattern STARTED =
      Pattern.compile("^process_start_time_seconds\\h+(\\S+)\\h*$", Pattern.MULTILINE);

  /** OpenMetrics counts seconds and Prometheus milliseconds; a time above this is the latter. */
  private static final double MOST_SECONDS = 1e11;

  /** One series: the values that have times, and the others in the order of their scrapes. */
  private record Samples(NavigableMap<Long, Double> timed, List<Double> untimed) {}

  private final Map<KafkaMetrics.Key, Samples> series = new LinkedHashMap<>();
  private final List<Source> sources = new ArrayList<>();
  private final Set<String> unread = new HashSet<>();

  /** Keeps a file's samples for {@link #addTo}, and returns whether it was a scrape. */
  boolean collect(Source source) {
    if (!source.text().contains("kafka_") || !FIRST.matcher(source.text()).find()) {
      return false;
    }
    // Scrapes don't say whose they are, but no two processes start at the same moment.
    List<String> processes =
        STARTED.matcher(source.text()).results().map(start -> start.group(1)).distinct().toList();
    checkArgument(
        processes.size() < 2,
        "this holds the scrapes of several processes; save each in a file of its own");
    sources.add(source);
    Lines.read(source, line -> line.startsWith("kafka_") && read(line, String.join("", processes)));
    return true;
  }

  private boolean read(String line, String process) {
    String name = line.substring(0, CharMatcher.anyOf("{ \t").indexIn(line + " "));
    if (!KafkaMetrics.mightRead(name)) {
      unread.add(name);
      return false;
    }
    Matcher sample = SAMPLE.matcher(line);
    Double value =
        sample.matches() ? Doubles.tryParse(sample.group(3).replace("Inf", "Infinity")) : null;
    if (value == null) {
      throw new IllegalArgumentException("this sample is cut short or damaged");
    }
    Map<String, String> labels = new HashMap<>();
    LABEL
        .matcher(Strings.nullToEmpty(sample.group(2)))
        .results()
        .forEach(
            label -> labels.put(label.group(1), label.group(2).replaceAll("\\\\([\"\\\\])", "$1")));
    if (!Double.isFinite(value)) {
      return true;
    }
    Samples samples =
        series.computeIfAbsent(
            new KafkaMetrics.Key(
                name, Map.copyOf(labels), Optional.of(labels.getOrDefault("instance", process))),
            unused -> new Samples(new TreeMap<>(), new ArrayList<>(2)));
    if (sample.group(4) == null) {
      samples.untimed.add(value);
    } else {
      double time = Double.parseDouble(sample.group(4));
      samples.timed.put(Math.round(time > MOST_SECONDS ? time : time * 1000) * MILLISECOND, value);
    }
    return true;
  }

  void addTo(KafkaMetrics metrics, TrafficHints hints) {
    unread.forEach(metrics::leaveOut);
    series.forEach(
        (key, samples) -> {
          if (samples.timed.isEmpty()) {
            long step =
                samples.untimed.size() < 2
                    ? 0
                    : hints.interval().orElseThrow(this::needsInterval).toNanos();
            for (int i = 0; i < samples.untimed.size(); i++) {
              samples.timed.put(i * step, samples.untimed.get(i));
            }
          }
          metrics.add(sources.get(0), key, TimeSeries.of(samples.timed));
        });
  }

  private BadInputException needsInterval() {
    long apart =
        (sources.get(sources.size() - 1).path().toFile().lastModified()
                - sources.get(0).path().toFile().lastModified())
            / 1000
            / Math.max(1, sources.size() - 1);
    return new BadInputException(
        "the scrapes carry no times; give them oldest first, and say how far apart they were taken, as in --interval 60s"
            + (apart > 1 ? ". The files were saved " + apart + "s apart" : ""));
  }
}
