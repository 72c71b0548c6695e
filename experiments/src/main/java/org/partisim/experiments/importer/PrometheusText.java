package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;
import static org.partisim.core.Time.MILLISECOND;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.common.primitives.Doubles;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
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
  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();
  private static final CharMatcher AFTER_NAME = CharMatcher.anyOf("{ \t");
  private static final Pattern LABEL =
      Pattern.compile("[{,]\\h*(\\w+)\\h*=\\h*\"((?:[^\"\\\\]++|\\\\.)*+)\"");
  private static final Pattern STARTED =
      Pattern.compile("^process_start_time_seconds\\h+(\\S+)\\h*$", Pattern.MULTILINE);

  /** OpenMetrics counts seconds and Prometheus milliseconds; a time above this is the latter. */
  private static final double MOST_SECONDS = 1e11;

  /** One series' values in the order of their scrapes, and the times of those that have one. */
  private record Samples(String process, String series, DoubleList values, LongList nanos) {}

  /** By the process and the series as it is written, so that its labels are parsed only once. */
  private final Map<String, Samples> series = new LinkedHashMap<>();

  private final List<Source> sources = new ArrayList<>();
  private final Map<String, Boolean> isRead = new HashMap<>();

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
    String process = String.join("", processes);
    Lines.read(source, line -> line.startsWith("kafka_") && read(line, process));
    return true;
  }

  private boolean read(String line, String process) {
    String name = nameIn(line);
    if (!isRead.computeIfAbsent(name, KafkaMetrics::mightRead)) {
      return false;
    }
    int end = Math.max(name.length(), line.lastIndexOf('}') + 1);
    List<String> words = WORDS.splitToList(line.substring(end));
    List<Double> numbers =
        words.stream()
            .map(word -> Doubles.tryParse(word.replace("Inf", "Infinity")))
            .filter(Objects::nonNull)
            .toList();
    checkArgument(
        !words.isEmpty() && words.size() <= 2 && numbers.size() == words.size(),
        "this sample is cut short or damaged");
    if (Double.isFinite(numbers.get(0))) {
      String written = line.substring(0, end);
      Samples samples =
          series.computeIfAbsent(
              process + written,
              unused ->
                  new Samples(process, written, new DoubleArrayList(2), new LongArrayList(0)));
      samples.values.add((double) numbers.get(0));
      if (numbers.size() == 2) {
        double time = numbers.get(1);
        samples.nanos.add(Math.round(time > MOST_SECONDS ? time : time * 1000) * MILLISECOND);
      }
    }
    return true;
  }

  private static String nameIn(String line) {
    int end = AFTER_NAME.indexIn(line);
    return end < 0 ? line : line.substring(0, end);
  }

  void addTo(KafkaMetrics metrics, TrafficHints hints) {
    if (!sources.isEmpty()) {
      sources.get(0).run(() -> addSeries(metrics, hints));
    }
  }

  private void addSeries(KafkaMetrics metrics, TrafficHints hints) {
    Maps.filterValues(isRead, read -> !read).keySet().forEach(metrics::leaveOut);
    for (Samples samples : series.values()) {
      int count = samples.values.size();
      boolean timed = samples.nanos.size() == count;
      long step =
          timed || count == 1 ? 0 : hints.interval().orElseThrow(this::needsInterval).toNanos();
      NavigableMap<Long, Double> points = new TreeMap<>();
      for (int i = 0; i < count; i++) {
        points.put(timed ? samples.nanos.getLong(i) : i * step, samples.values.getDouble(i));
      }
      Map<String, String> labels = new HashMap<>(4);
      for (Matcher label = LABEL.matcher(samples.series); label.find(); ) {
        labels.put(label.group(1), label.group(2).replace("\\\"", "\"").replace("\\\\", "\\"));
      }
      metrics.add(
          new KafkaMetrics.Key(
              nameIn(samples.series),
              labels,
              Optional.of(labels.getOrDefault("instance", samples.process))),
          TimeSeries.of(points));
    }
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
