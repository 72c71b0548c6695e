package org.partisim.experiments.scenario;

import com.google.common.base.Strings;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dates and clock times as exports and spreadsheets spell them. Without an offset they are UTC. */
final class Moments {
  private static final String CLOCK =
      "(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?\\h*(?<half>[ap]m)?"
          + "\\h*(?:z|utc|gmt)?(?<offset>[-+]\\d\\d(?::?\\d\\d)?)?(?: utc|\\[.*])?";
  private static final String PART = "(\\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?";
  private static final Pattern CLOCK_ONLY = Pattern.compile(CLOCK, Pattern.CASE_INSENSITIVE);
  private static final Pattern DATE =
      Pattern.compile(
          "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
              + PART
              + "([-/. ]) ?"
              + PART
              + "[-/., ] ?(\\d{1,4})(?:(?:t|,? +| @ )"
              + CLOCK
              + ")?",
          Pattern.CASE_INSENSITIVE);

  private Moments() {}

  static boolean isClock(String text) {
    return CLOCK_ONLY.matcher(text).matches();
  }

  static boolean looksLikeOne(String text) {
    // 10.0.1 and 1 000 000 have a date's shape.
    return isClock(text)
        || (DATE.matcher(text).matches() && !text.matches("\\d{1,3}([. ]\\d{3})+|[\\d.]{5,7}"));
  }

  /** Whether the day and the month could be either way round, as in {@code 01/02/2026}. */
  static boolean hasTwoReadings(String text) {
    Matcher date = DATE.matcher(text);
    return date.matches()
        && date.group(1).matches("\\d\\d?")
        && date.group(3).matches("\\d+")
        && !date.group(2).equals(".");
  }

  /** Reads a date, a clock time or both, or throws a DateTimeException. */
  static Instant parse(String text, boolean dayFirst) {
    Matcher clock = CLOCK_ONLY.matcher(text);
    if (clock.matches()) {
      return at(LocalDate.EPOCH, clock);
    }
    Matcher date = DATE.matcher(text);
    if (!date.matches()) {
      throw new DateTimeException(text);
    }
    String first = date.group(1);
    String second = date.group(3);
    int last = Integer.parseInt(date.group(4));
    if (first.length() == 4 && isNumber(first)) {
      return at(LocalDate.of(Integer.parseInt(first), month(second), last), date);
    }
    boolean monthFirst = !isNumber(first) || (isNumber(second) && !dayFirst);
    String day = monthFirst ? second : first;
    if (!isNumber(day)) {
      throw new DateTimeException(text);
    }
    return at(
        LocalDate.of(
            last < 100 ? 2000 + last : last,
            month(monthFirst ? first : second),
            Integer.parseInt(day)),
        date);
  }

  private static boolean isNumber(String part) {
    return Character.isDigit(part.charAt(0));
  }

  private static Month month(String part) {
    return isNumber(part)
        ? Month.of(Integer.parseInt(part))
        : Stream.of(Month.values())
            .filter(month -> month.name().startsWith(part.toUpperCase(Locale.ROOT)))
            .findFirst()
            .orElseThrow(() -> new DateTimeException(part));
  }

  private static Instant at(LocalDate day, Matcher clock) {
    int hour = number(clock.group("hour"));
    String half = clock.group("half");
    if (half != null) {
      hour = hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
    }
    int nanos = number(Strings.padEnd(Strings.nullToEmpty(clock.group("fraction")), 9, '0'));
    String offset = clock.group("offset");
    return day.atTime(
            LocalTime.of(hour, number(clock.group("minute")), number(clock.group("second")), nanos))
        .toInstant(offset == null ? ZoneOffset.UTC : ZoneOffset.of(offset));
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
