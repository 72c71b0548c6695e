package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.spec.Setting;

/**
 * One finished run of {@code kafka-producer-perf-test}, with what the command line says if it was
 * saved above the output.
 *
 * @param topic empty without the command line
 * @param throughput the limit in records per second: infinite for none, NaN without the command
 *     line
 * @param config those producer settings on the command line that the model acts on
 * @param recordsPerSecond over the later half of the run, when the tool's JVM is warm; {@code
 *     meanMs} likewise
 * @param warmedUp whether the tool was told to leave a warm-up out; without one, the percentiles
 *     include it
 * @param ownPayload whether it sent the lines of a file
 */
public record PerfTest(
    String topic,
    double throughput,
    long recordBytes,
    Map<Setting, String> config,
    long records,
    double recordsPerSecond,
    double meanMs,
    double p50Ms,
    double p99Ms,
    boolean warmedUp,
    boolean ownPayload) {

  /** The tool prints decimals as the machine's locale does. */
  private static final String NUMBER = "(\\d+(?:[.,]\\d+)?)";

  /** A line of progress, or with percentiles the total. */
  private static final Pattern RESULT =
      Pattern.compile(
          ("(\\d+) (steady state )?records sent, # records/sec \\(# MB/sec\\), # ms avg latency, # ms max latency"
                  + "(?:, # ms 50th, # ms 95th, # ms 99th)?")
              .replace("#", NUMBER)
              .replace(" ", "\\s+"));

  private static final Splitter WORDS =
      Splitter.on(CharMatcher.whitespace())
          .omitEmptyStrings()
          .trimResults(CharMatcher.anyOf("'\""));

  /** What gzip and zstd make of random capital letters. Their entropy allows 1.7 at most. */
  private static final double LETTERS_RATIO = 1.6;

  /**
   * How well the tool's own records compress with these settings. From Kafka 3.0 each is fresh
   * random capital letters, in which lz4 and snappy find no repeats.
   */
  public static double compressionRatio(Map<Setting, String> settings) {
    return Set.of("gzip", "zstd").contains(settings.getOrDefault(Setting.COMPRESSION_TYPE, ""))
        ? LETTERS_RATIO
        : 1;
  }

  /**
   * Every finished run in a file.
   *
   * @throws BadInputException if the file can't be read, or a command line in it is wrong
   */
  public static List<PerfTest> read(Path file) {
    Source source = Source.of(file);
    List<PerfTest> runs = new ArrayList<>();
    source.run(() -> runs.addAll(parse(source, new Notes())));
    return runs;
  }

  private static List<PerfTest> parse(Source source, Notes notes) {
    if (!source.text().contains(" ms avg latency")) {
      return List.of();
    }
    List<PerfTest> runs = new ArrayList<>();
    List<String> command = new ArrayList<>();
    List<Matcher> progress = new ArrayList<>();
    Lines.read(
        source,
        line -> {
          Matcher result = RESULT.matcher(line);
          if (result.lookingAt()) {
            if (result.group(7) == null) {
              progress.add(result);
              return true;
            }
            // The steady state's total follows the whole run's.
            if (result.group(2) != null && !runs.isEmpty()) {
              runs.remove(runs.size() - 1);
            }
            runs.add(of(result, progress, command, notes));
            progress.clear();
            return true;
          }
          boolean continues = !command.isEmpty() && command.get(command.size() - 1).equals("\\");
          if (continues || line.contains("perf-test") || line.contains("ProducerPerformance")) {
            if (!continues) {
              command.clear();
              progress.clear();
            }
            WORDS.split(line).forEach(command::add);
          }
          return false;
        });
    checkArgument(
        !runs.isEmpty(),
        "this kafka-producer-perf-test output lacks its last line, with the percentiles");
    return runs;
  }

  private static PerfTest of(
      Matcher total, List<Matcher> progress, List<String> command, Notes notes) {
    Map<String, String> options = new HashMap<>();
    Map<String, String> properties = new HashMap<>();
    for (int i = 0; i < command.size(); i++) {
      String word = command.get(i);
      int equals = word.indexOf('=');
      if (equals > 0) {
        (word.startsWith("--") ? options : properties)
            .put(word.substring(0, equals), word.substring(equals + 1));
      } else if (word.startsWith("--") && i + 1 < command.size()) {
        options.put(word, command.get(i + 1));
      }
    }
    FoundProducer producer = new FoundProducer();
    AllowedSettings.readProducer(properties, producer, notes);
    double rate = number(total.group(3));
    checkArgument(rate > 0, "this run of kafka-producer-perf-test sent nothing");
    List<Matcher> warm =
        progress.size() < 2
            ? List.of(total)
            : progress.subList(progress.size() / 2, progress.size());
    double warmRecords = warm.stream().mapToDouble(line -> number(line.group(1))).sum();
    double limit = option(options, "--throughput");
    double size = option(options, "--record-size");
    return new PerfTest(
        options.getOrDefault("--topic", ""),
        limit < 0 ? Double.POSITIVE_INFINITY : limit,
        size > 0 ? (long) size : recordBytes(number(total.group(4)), rate),
        producer.config,
        Long.parseLong(total.group(1)),
        warm.stream().mapToDouble(line -> number(line.group(3))).average().orElseThrow(),
        warm.stream()
            .mapToDouble(line -> number(line.group(1)) / warmRecords * number(line.group(5)))
            .sum(),
        number(total.group(7)),
        number(total.group(9)),
        total.group(2) != null,
        options.containsKey("--payload-file") || command.contains("--payload-monotonic"));
  }

  private static double option(Map<String, String> options, String name) {
    return Objects.requireNonNullElse(Doubles.tryParse(options.getOrDefault(name, "")), Double.NaN);
  }

  private static double number(String text) {
    return Double.parseDouble(text.replace(',', '.'));
  }

  /** The roundest size that gives the printed MiB per second, which has two decimals. */
  private static long recordBytes(double mebibytesPerSecond, double recordsPerSecond) {
    double bytes = Math.max(1, mebibytesPerSecond * 0x1p20 / recordsPerSecond);
    double slack = 0.005 * 0x1p20 / recordsPerSecond;
    return DoubleStream.of(
            Numbers.significant(bytes, 1),
            Math.pow(2, Math.rint(Math.log(bytes) / Math.log(2))),
            Numbers.significant(bytes, 2))
        .filter(round -> Math.abs(round - bytes) <= slack)
        .mapToLong(Math::round)
        .findFirst()
        .orElse(Math.round(bytes));
  }

  /** Adds a file's last run as a producer, and returns whether it had any. */
  static boolean readLast(Source source, Inventory found) {
    List<PerfTest> runs = parse(source, found.notes);
    if (runs.isEmpty()) {
      return false;
    }
    if (runs.size() > 1) {
      found.notes.leftOut("All but the last run of kafka-producer-perf-test in", source.name());
    }
    PerfTest run = runs.get(runs.size() - 1);
    FoundProducer producer = found.addProducer("perf-test");
    producer.topic = run.topic;
    producer.setSteadyRate(Double.isNaN(run.throughput) ? run.recordsPerSecond : run.throughput);
    producer.recordBytes = run.recordBytes;
    producer.even = true;
    producer.config.putAll(run.config);
    if (!run.topic.isEmpty() && !found.topics.containsKey(run.topic)) {
      found.topic(run.topic).isNew = true;
    }
    producer.sendsRandomLetters = !run.ownPayload;
    return true;
  }
}
