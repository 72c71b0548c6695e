package org.partisim.experiments.scenario;

import static org.partisim.core.Time.MILLISECOND;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.profile.Quantity;

/** A swept path's values, given by their ends: evenly spaced, or each a multiple of the last. */
final class SweepRange {
  private static final Key<String> FROM = Key.required("from", Types.TEXT, "The first value.");
  private static final Key<String> TO = Key.required("to", Types.TEXT, "No value is greater.");
  private static final Key<String> STEP =
      Key.optional("step", Types.TEXT, "Added to get the next value.");
  private static final Key<Double> FACTOR =
      Key.optional(
          "factor", new Types.Decimal(1, Long.MAX_VALUE), "Multiplies a value to get the next.");
  private static final Key<Integer> POINTS =
      Key.optional(
          "points",
          new Types.Count(2, Limits.SWEEP_VALUES),
          "How many values, both ends included.");
  private static final Key<Boolean> GEOMETRIC =
      Key.of(
          "spacing",
          Types.Choice.between("linear", "geometric"),
          "linear",
          "How `points` values are spread.");
  static final Section SECTION = new Section(FROM, TO, STEP, FACTOR, POINTS, GEOMETRIC);

  /** Enough to keep neighbours apart, and few enough to hide binary fractions. */
  private static final int DIGITS = 12;

  /** For a few, widely spread points that fall between round numbers anyway. */
  private static final int FEW_DIGITS = 4;

  private static final int FEW_POINTS = 100;

  private SweepRange() {}

  static boolean isOne(Node node) {
    return node.entries().containsKey(FROM.name()) || node.entries().containsKey(TO.name());
  }

  /** Refuses a path's values if they are more than the sweep has {@code room} for. */
  static void checkRoom(Field values, double count, int room) {
    if (count > room) {
      throw values.invalid(
          "takes the sweep past the limit of "
              + Limits.SWEEP_VALUES
              + " values over all its paths");
    }
  }

  /** The values of a range, for a path that holds a {@code type}. */
  static List<Node> values(Field range, Type<?> type, int room) {
    SECTION.read(range);
    if (Stream.of(STEP, FACTOR, POINTS).filter(range::has).count() != 1) {
      throw range.invalid("expected exactly one of step, factor and points");
    }
    if (range.has(GEOMETRIC) && !range.has(POINTS)) {
      throw range.at(GEOMETRIC).invalid("applies only to points");
    }
    String last = range.get(TO);
    Quantity quantity =
        Stream.of(Quantity.values())
            .filter(kind -> kind.tryParse(last).isPresent())
            .findFirst()
            .orElseThrow(() -> range.at(TO).expected("a number, with or without a unit"));
    Amount amount = new Amount(quantity, 0, 1e18);
    double from = amount.read(range.at(FROM));
    double to = amount.read(range.at(TO));
    if (to <= from) {
      throw range.at(TO).expected("more than from");
    }
    // Kafka's settings count time in whole milliseconds.
    double grain = quantity == Quantity.TIME ? MILLISECOND : 1;
    List<String> units =
        Stream.of(last, range.get(FROM)).map(end -> Quantity.unitOf(end).orElseThrow()).toList();
    return numbers(range, amount, from, to, room)
        .map(number -> type.isWhole() ? Math.rint(number / grain) * grain : number)
        .distinct()
        .<Node>mapToObj(number -> range.node().withText(text(quantity, number, units)))
        .toList();
  }

  private static DoubleStream numbers(
      Field range, Amount amount, double from, double to, int room) {
    boolean geometric = range.has(FACTOR) || range.get(GEOMETRIC);
    if (geometric && from == 0) {
      throw range.at(FROM).expected("more than 0 in a geometric range");
    }
    double span = geometric ? StrictMath.log(to / from) : to - from;
    double stride =
        range.has(POINTS)
            ? span / (range.get(POINTS) - 1)
            : geometric ? StrictMath.log(range.get(FACTOR)) : amount.read(range.at(STEP));
    if (stride == 0) {
      throw range.at(geometric ? FACTOR : STEP).expected("more than " + (geometric ? 1 : 0));
    }
    double count = Math.floor(span / stride + 1e-9) + 1;
    checkRoom(range, count, room);
    boolean rough = geometric && range.has(POINTS) && count <= FEW_POINTS && to >= 2 * from;
    return IntStream.range(0, (int) count)
        .mapToDouble(
            i ->
                Numbers.significant(
                    geometric ? from * StrictMath.exp(i * stride) : from + i * stride, DIGITS))
        .map(
            number ->
                rough && number > from && number < to && number != Math.rint(number)
                    ? Numbers.significant(number, FEW_DIGITS)
                    : number);
  }

  /** A value in one of the units that the range was written in, if that is exact and short. */
  private static String text(Quantity quantity, double number, List<String> units) {
    for (String unit : quantity == Quantity.NUMBER ? List.<String>of() : units) {
      double size = quantity.tryParse("1" + unit).orElse(Double.POSITIVE_INFINITY);
      BigDecimal scaled = new BigDecimal(Numbers.plain(number / size, DIGITS));
      if (number >= size && scaled.scale() <= 3) {
        return scaled.toPlainString() + unit;
      }
    }
    return quantity == Quantity.RECORD_RATE
        ? new Level(number, false).text()
        : quantity.format(number);
  }
}
