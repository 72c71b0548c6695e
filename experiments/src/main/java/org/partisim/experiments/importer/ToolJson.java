package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the JSON of {@code kafka-log-dirs --describe} and of partition reassignments, among
 * whatever else the tools printed.
 */
final class ToolJson {
  private static final Pattern START =
      Pattern.compile("^\\h*+\\{\\s*\"(version|brokers|partitions)\"", Pattern.MULTILINE);

  private record Output(@Nullable List<Broker> brokers, @Nullable List<Move> partitions) {}

  private record Broker(int broker, @Nullable List<LogDir> logDirs) {}

  private record LogDir(@Nullable String error, @Nullable List<Log> partitions) {}

  private record Log(@Nullable String partition, long size, boolean isFuture) {}

  private record Move(
      @Nullable String topic, @Nullable Integer partition, @Nullable List<Integer> replicas) {}

  private ToolJson() {}

  static boolean holdsLogDirs(Source source) {
    return source.text().contains("\"logDirs\"") && START.matcher(source.text()).find();
  }

  static boolean holdsReassignment(Source source) {
    return source.text().contains("\"replicas\"")
        && source.text().contains("\"partition\"")
        && START.matcher(source.text()).find();
  }

  /** Returns whether the text held any such output. */
  static boolean readLogDirs(Source source, Inventory found) {
    if (!holdsLogDirs(source)) {
      return false;
    }
    for (Output output : outputs(source)) {
      for (Broker broker : present(output.brokers)) {
        found.cluster.brokerIds.add(broker.broker);
        for (LogDir dir : present(broker.logDirs)) {
          if (dir.error != null) {
            found.notes.leftOut(
                "Log directories that reported an error, on brokers", "" + broker.broker);
          }
          present(dir.partitions).stream()
              .filter(log -> !log.isFuture)
              .forEach(log -> readLog(broker.broker, log, found));
        }
      }
    }
    return true;
  }

  private static void readLog(int broker, Log log, Inventory found) {
    String name = Objects.toString(log.partition, "");
    int dash = name.lastIndexOf('-');
    Integer partition = Ints.tryParse(name.substring(dash + 1));
    if (dash < 1 || partition == null) {
      throw new IllegalArgumentException(
          "a log of broker " + broker + " is not named TOPIC-PARTITION");
    }
    FoundTopic topic = found.topic(name.substring(0, dash)).having(partition);
    topic.bytes.merge(partition, log.size, Math::max);
    List<Integer> holders = topic.holders.computeIfAbsent(partition, unused -> new ArrayList<>(3));
    if (!holders.contains(broker)) {
      holders.add(broker);
    }
  }

  /** Returns whether the text held a reassignment. */
  static boolean readReassignment(Source source, Inventory found) {
    if (!holdsReassignment(source)) {
      return false;
    }
    List<Output> plans =
        outputs(source).stream().filter(output -> output.partitions != null).toList();
    if (plans.size() > 1) {
      found.notes.assumed("Of several assignments in one file, the last holds", source.name());
    }
    for (Output plan : plans) {
      for (Move move : present(plan.partitions)) {
        List<Integer> replicas = present(move.replicas);
        if (move.topic == null || move.partition == null || replicas.isEmpty()) {
          throw new IllegalArgumentException(
              "each entry of a reassignment needs a topic, a partition and replicas");
        }
        checkArgument(
            Set.copyOf(replicas).size() == replicas.size(),
            "%s-%s has two replicas on one broker",
            move.topic,
            move.partition);
        found.topic(move.topic).having(move.partition).replicas.put(move.partition, replicas);
        found.cluster.brokerIds.addAll(replicas);
      }
    }
    return !plans.isEmpty();
  }

  private static <T> List<T> present(@Nullable List<T> list) {
    return list == null ? List.of() : list.stream().filter(Objects::nonNull).toList();
  }

  private static List<Output> outputs(Source source) {
    ObjectMapper mapper =
        new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    char[] text = source.text().toCharArray();
    List<Output> outputs = new ArrayList<>();
    Matcher start = START.matcher(source.text());
    for (int from = 0; start.find(from); ) {
      try (JsonParser parser =
          mapper.createParser(text, start.start(), text.length - start.start())) {
        outputs.add(mapper.readValue(parser, Output.class));
        from = start.start() + (int) parser.currentLocation().getCharOffset();
      } catch (JsonProcessingException e) {
        // The parser's own message quotes the file.
        long line =
            source.text().substring(0, start.start()).lines().count()
                + (e.getLocation() == null ? 1 : e.getLocation().getLineNr());
        throw new IllegalArgumentException(
            "line " + line + ": the JSON is cut short or damaged", e);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return outputs;
  }
}
