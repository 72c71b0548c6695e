package org.partisim.experiments.scenario;

import static org.partisim.core.Time.SECOND;

import com.google.common.collect.ImmutableMap;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.profile.Quantity;

/**
 * What a column's name, a metric's name or a cell's suffix says about its numbers. It holds only
 * what the text says; it is for the reader to refuse what stays open.
 *
 * @param size how many records or bytes the number 1 stands for
 * @param seconds the time in which they arrive; NaN if the text doesn't say
 * @param unread the words that were not understood
 */
public record RateUnit(Counted counted, double size, double seconds, Form form, String unread) {
  /** What the numbers count. */
  public enum Counted {
    UNSAID,
    RECORDS,
    BYTES,
    /** Bytes as a broker receives them, which is after compression. */
    BROKER_BYTES
  }

  /** How the numbers relate to the traffic. */
  public enum Form {
    PLAIN,
    /** One of Kafka's counters. */
    RUNNING_TOTAL,
    /** Named as Prometheus names counters, but of unknown origin. */
    LIKELY_TOTAL,
    /** A sum or a count, which may be of one row's time or of all rows so far. */
    SUMMED,
    /** Scaled or abbreviated in a way that can't be followed. */
    OBSCURE
  }

  private static final ImmutableMap<String, String> PERIODS =
      ImmutableMap.<String, String>builder()
          .put("m", "min")
          .put("rps", "s")
          .put("mps", "s")
          .put("eps", "s")
          .put("tps", "s")
          .put("qps", "s")
          .put("ops", "s")
          .put("wps", "s")
          .put("cps", "s")
          .put("rpm", "min")
          .put("mpm", "min")
          .put("epm", "min")
          .put("tpm", "min")
          .put("opm", "min")
          .put("rph", "h")
          .put("hourly", "h")
          .put("daily", "d")
          .buildOrThrow();

  private static final String TIME =
      "(ms|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?)\\b";
  private static final Pattern LABELS =
      Pattern.compile(
          "\\{(?=(?:[^}]*__name__=\"(\\w+))?)(?:[^}]*\\bname=\"(\\w+PerSec))?[^}]*}|\\b(?:by|without)\\s*\\([^)]*\\)"
              + "|\\b(?:topic|instance|job|host|pod|broker|partition)=\"?[\\w.:-]*");
  private static final Pattern QUERY_RATE = pattern("\\b(i?rate|per second|deriv)\\(");
  private static final Pattern QUERY_INCREASE =
      pattern("\\b(?:increase|delta)\\s*\\(.*\\[(\\d+)" + TIME + "]");
  private static final Pattern ARITHMETIC =
      pattern(
          "\\)\\s*[*/]|[*×]\\s*\\d|\\d\\s*\\*|/\\s*\\d++(?!\\s*"
              + TIME
              + ")|\\bx ?\\d|\\b0{3}s?\\b|\\b10{2,}s\\b|%");
  private static final Pattern MOVING_AVERAGE =
      pattern("\\b((one|five|fifteen|\\d+) ?(m|min|minute)|m\\d+|mean) ?rate\\b");
  private static final Pattern PER_TIME = pattern("(?:/|\\bper[ -]?)\\s*(\\d*)\\s*" + TIME);
  private static final Pattern ABBREVIATED =
      pattern(
          "\\b(k?)("
              + String.join("|", PERIODS.keySet().asList().subList(1, PERIODS.size()))
              + ")\\b");
  private static final Pattern DATA =
      pattern(
          "\\b(?:([kmgt]i?|kilo|mega|giga|tera) ?)?(bytes?|bits?)\\b"
              + "|\\b(?:([kmgt]i?)|(?=b/|bps|b[)\\]]))(b)(ps)?\\b");
  private static final Pattern RECORDS =
      pattern(
          "\\b(k?)(messages?|msgs?|records?|recs?|events?|offsets?|requests?|reqs?)\\b|\\b(c|wr|io|p|ops)(?=/)");
  private static final Pattern MULTIPLE =
      Pattern.compile("(?i:\\b(k|thousands?)\\b)|(?i:\\b(?:mil|millions?)\\b)|\\bM\\b");
  private static final Pattern BROKER_BYTES =
      pattern(
          "\\bbytes (in|out) ?(per ?sec|total|count|rate)|topic ?metrics.*bytes|kafka.*bytes (in|out)|\\breceived bytes");
  private static final Pattern RUNNING_TOTAL =
      pattern(
          "(per ?sec|topic ?metrics.*) (total|count)\\W*$|topic ?metrics count\\b|offsets?\\W*$|cumulative|running total");
  private static final Pattern LIKELY_TOTAL = pattern("_total\\W*$");
  private static final Pattern SUM = pattern("\\bsum\\b(?!\\s*[(:])");
  private static final Pattern MEANS_PER_SECOND =
      pattern("\\brate\\b|\\b(messages|bytes) (in|out)\\b");
  private static final Pattern AMOUNT =
      pattern(
          "\\b(total|count|counter|increase|delta|\\d*(min|minute|hour|day|week|month|interval|period)s?|\\d+[mh])\\b");

  private static Pattern pattern(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }

  /** Reads a name such as {@code BytesInPerSec}, {@code rate (k msg/s)} or a Prometheus query. */
  public static RateUnit of(String name) {
    String metric = LABELS.matcher(name).replaceAll(" $1 $2");
    WordList words = new WordList(metric);
    boolean onBroker = words.has(BROKER_BYTES);
    boolean obscure = words.has(ARITHMETIC);
    boolean total = words.has(RUNNING_TOTAL);
    boolean isRate = words.has(MEANS_PER_SECOND);
    double size = 1;
    Counted counted = Counted.UNSAID;
    double ofQuery = queryPeriod(words);
    double seconds = ofQuery;

    // The last unit counts, as in "Bytes in (MB/s)".
    for (MatchResult data = words.take(DATA); data != null; data = words.take(DATA)) {
      counted = onBroker ? Counted.BROKER_BYTES : Counted.BYTES;
      size = bytes(data);
      obscure |= Double.isNaN(size);
      seconds = data.group(5) == null ? seconds : 1;
    }
    for (MatchResult kind = words.take(RECORDS); kind != null; kind = words.take(RECORDS)) {
      if (counted == Counted.UNSAID) {
        counted = Counted.RECORDS;
        size = kind.group(1) == null || kind.group(1).isEmpty() ? 1 : 1000;
      }
    }
    for (MatchResult per = words.take(PER_TIME); per != null; per = words.take(PER_TIME)) {
      seconds = seconds(per.group(1), per.group(2));
    }
    MatchResult abbreviated = words.take(ABBREVIATED);
    if (abbreviated != null) {
      counted = counted == Counted.UNSAID ? Counted.RECORDS : counted;
      size *= abbreviated.group(1).isEmpty() ? 1 : 1000;
      seconds = seconds("", abbreviated.group(2));
    }
    MatchResult multiple = words.take(MULTIPLE);
    if (multiple != null) {
      size *= multiple.group(1) != null ? 1e3 : 1e6;
    }
    if (counted == Counted.UNSAID
        && !Double.isNaN(seconds)
        && words.rest().matches("(?i)\\W*(rate)?\\W*")) {
      counted = Counted.RECORDS;
    }
    Form form = Form.PLAIN;
    if (obscure) {
      form = Form.OBSCURE;
    } else if (Double.isNaN(ofQuery)) {
      if (total) {
        form = Form.RUNNING_TOTAL;
      } else if (LIKELY_TOTAL.matcher(metric).find()) {
        form = Form.LIKELY_TOTAL;
      } else if (words.has(SUM) || (Double.isNaN(seconds) && words.has(AMOUNT))) {
        form = Form.SUMMED;
      }
    }
    return new RateUnit(
        counted, size, isRate && Double.isNaN(seconds) ? 1 : seconds, form, words.rest());
  }

  /** Reads a text that holds a unit and nothing else, such as {@code MB/s} or {@code /5min}. */
  public static Optional<RateUnit> only(String text) {
    return Optional.of(of("(" + text + ")"))
        .filter(unit -> unit.unread.matches("[()\\s]*") && unit.form == Form.PLAIN)
        .or(
            () ->
                Level.parse("1" + text)
                    .map(
                        level ->
                            new RateUnit(
                                level.inBytes() ? Counted.BYTES : Counted.RECORDS,
                                level.perSecond(),
                                1,
                                Form.PLAIN,
                                "")));
  }

  /** The period that a query's function or a moving average gives; NaN without either. */
  private static double queryPeriod(WordList words) {
    MatchResult increase = words.find(QUERY_INCREASE);
    if (increase != null) {
      return seconds(increase.group(1), increase.group(2));
    }
    return words.has(QUERY_RATE) || words.take(MOVING_AVERAGE) != null ? 1 : Double.NaN;
  }

  private static double seconds(String count, String unit) {
    String lower = unit.toLowerCase(Locale.ROOT);
    return Quantity.TIME.parse((count.isEmpty() ? "1" : count) + PERIODS.getOrDefault(lower, lower))
        / SECOND;
  }

  /** The bytes in a unit of data; NaN if it is written for bits and bytes alike, as Mb is. */
  private static double bytes(MatchResult data) {
    boolean spelt = data.group(2) != null;
    String prefix = spelt ? data.group(1) : data.group(3);
    String letters = prefix == null ? "" : prefix.replaceFirst("(?i)(?<=.)(ilo|ega|iga|era)", "");
    double size = Quantity.BYTES.parse("1" + letters + "B");
    if (spelt) {
      return data.group(2).toLowerCase(Locale.ROOT).startsWith("bit") ? size / 8 : size;
    }
    if (data.group().matches("[kKMGT]?(b|BPS)")) {
      return Double.NaN;
    }
    return data.group(5) != null && data.group(4).equals("b") ? size / 8 : size;
  }

  /** This unit, with what it leaves open taken from that of its column. */
  RateUnit within(RateUnit column) {
    boolean own = counted != Counted.UNSAID;
    boolean onBroker = counted == Counted.BYTES && column.counted == Counted.BROKER_BYTES;
    return new RateUnit(
        own && !onBroker ? counted : column.counted,
        own ? size : size * column.size,
        Double.isNaN(seconds) ? column.seconds : seconds,
        Double.isNaN(seconds) ? column.form : Form.PLAIN,
        "");
  }

  /** A unit that the user states. Only the column can still say that its bytes are a broker's. */
  RateUnit statedFor(RateUnit column) {
    boolean onBroker = counted == Counted.BYTES && column.counted == Counted.BROKER_BYTES;
    return new RateUnit(
        onBroker ? column.counted : counted == Counted.UNSAID ? Counted.RECORDS : counted,
        size,
        seconds,
        Form.PLAIN,
        "");
  }

  public boolean inBytes() {
    return counted == Counted.BYTES || counted == Counted.BROKER_BYTES;
  }

  /** Such as "records in 1min". */
  String describe(boolean runningTotal) {
    String amount =
        (size == 1 ? "" : "units of " + Numbers.whole(size) + " ")
            + (inBytes() ? "bytes" : "records");
    if (runningTotal) {
      return "a running total of " + amount;
    }
    return amount
        + (seconds == 1 || Double.isNaN(seconds)
            ? " a second"
            : " in " + Quantity.TIME.format(seconds * SECOND));
  }

  /** A name split into words, from which each is taken as it is understood. */
  private static final class WordList {
    private static final Pattern BREAK =
        Pattern.compile(
            "(?<=[a-z]{2})(?=[A-Z])|(?<=[KMG]B)(?=[A-Z][a-z])|[_.]"
                + "|(?i:(?<=bytes|messages)(?=in|out|per)|(?<=sin|sout)(?=per)|(?<=sec)(?=count|one|five|mean))");

    private String text;

    WordList(String name) {
      text = BREAK.matcher(name).replaceAll(" ");
    }

    boolean has(Pattern pattern) {
      return find(pattern) != null;
    }

    @Nullable MatchResult find(Pattern pattern) {
      Matcher matcher = pattern.matcher(text);
      return matcher.find() ? matcher.toMatchResult() : null;
    }

    @Nullable MatchResult take(Pattern pattern) {
      MatchResult found = find(pattern);
      if (found != null) {
        text = text.substring(0, found.start()) + " " + text.substring(found.end());
      }
      return found;
    }

    String rest() {
      return text.strip();
    }
  }
}
