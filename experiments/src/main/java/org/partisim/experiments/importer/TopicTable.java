package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.partisim.experiments.scenario.Doubt;
import org.partisim.experiments.scenario.RateUnit;
import org.partisim.experiments.scenario.Table;
import org.partisim.experiments.scenario.TrafficTable;
import org.partisim.experiments.scenario.tree.Field;

/** Reads a table of rates over time that has a series for each topic, or one for them all. */
final class TopicTable {
  private static final Pattern NUMBER_IN_A_CELL = Pattern.compile("[,;|\\t][ \"]{0,20}\\d");
  private static final int SAMPLE_CHARACTERS = 20_000;
  private static final Pattern TOPIC_LABEL =
      Pattern.compile("(?i)\\btopic\\h*[=:]\\h*\"?([\\w.-]+)");
  private static final Pattern BROKER =
      Pattern.compile(
          "(?i).*\\b((broker|kafka|node|b)\\W?\\d+\\b|(instance|pod|broker|partition)\\w*[=:]).*");
  private static final Pattern OUTGOING = Pattern.compile("(?i).*(bytes.?out|sent.bytes).*");
  private static final Pattern NOT_A_TOPIC =
      Pattern.compile(
          "(?i)messages?|msgs?|records?|bytes|in|per|sec|second|min|minute|rate|value|topic|total|sum|all|column|\\d+|-");

  private TopicTable() {}

  /** Returns whether the text was a table. */
  static boolean read(Source source, TrafficHints hints, TopicTraffic traffic, Notes notes) {
    String top = source.text().substring(0, Math.min(source.text().length(), SAMPLE_CHARACTERS));
    if (!NUMBER_IN_A_CELL.matcher(top).find()) {
      return false;
    }
    TrafficTable table =
        new TrafficTable(
            Table.of(source.path(), source.text()),
            new TrafficTable.Stated(
                hints.unitOf(source),
                hints.time(),
                hints.counter() ? Optional.of(true) : Optional.empty()));
    refuse(table.timeDoubts());
    int topicColumn =
        Iterables.indexOf(
            table.labelNames(), name -> name.toLowerCase(Locale.ROOT).contains("topic"));
    int nameColumn =
        Iterables.indexOf(table.labelNames(), name -> name.matches("(?i)series|name|label"));
    Map<List<Object>, String> columns = new HashMap<>();
    table
        .rowsByLabels()
        .forEach(
            (labels, rows) -> {
              for (TrafficTable.Rates rates : table.read(labels, rows)) {
                if (OUTGOING.matcher(rates.column() + " " + rates.label()).matches()) {
                  notes.leftOut(
                      "The bytes that brokers send, which follow from the groups, in",
                      source.name());
                  continue;
                }
                refuse(rates.doubts());
                String topic =
                    topicColumn >= 0
                        ? labels.get(topicColumn)
                        : topicIn(nameColumn >= 0 ? labels.get(nameColumn) : rates.column());
                checkArgument(
                    topic.matches("[\\w.-]*"),
                    "%s can't be the name of a topic",
                    Field.quote(topic));
                boolean inBytes = rates.counted() != RateUnit.Counted.RECORDS;
                String other = columns.putIfAbsent(List.of(topic, inBytes), rates.column());
                checkArgument(
                    other == null
                        || other.equals(rates.column())
                        || BROKER.matcher(rates.column()).matches(),
                    "the columns %s and %s both give the same traffic; keep one, or name each for its topic",
                    Field.quote(String.valueOf(other)),
                    Field.quote(rates.column()));
                traffic.add(source.path().toString(), topic, inBytes, rates.perSecond());
                notes.assumed("The numbers are " + rates.unit() + ", in", source.name());
              }
            });
    return true;
  }

  private static void refuse(List<Doubt> doubts) {
    if (!doubts.isEmpty()) {
      throw new IllegalArgumentException(
          doubts.get(0).problem()
              + "; set --"
              + doubts.get(0).key().replace(": true", "").replace("or unit", "or --unit"));
    }
  }

  /** The topic that a series is named for: its label, or its one word that is no part of a unit. */
  private static String topicIn(String name) {
    Matcher label = TOPIC_LABEL.matcher(name);
    if (label.find()) {
      return label.group(1);
    }
    List<String> words =
        Splitter.onPattern("\\s+")
            .omitEmptyStrings()
            .splitToStream(name.replaceAll("[(\\[{].*", ""))
            .filter(
                word ->
                    word.matches("[\\w.-]+")
                        && !NOT_A_TOPIC.matcher(word).matches()
                        && !namesAMetric(word))
            .toList();
    return words.size() == 1 && !BROKER.matcher(name).matches()
        ? words.get(0)
        : TopicTraffic.ALL_TOPICS;
  }

  private static boolean namesAMetric(String word) {
    RateUnit unit = RateUnit.of(word);
    return unit.counted() != RateUnit.Counted.UNSAID
        && (!Double.isNaN(unit.seconds()) || unit.form() == RateUnit.Form.RUNNING_TOTAL);
  }
}
