package org.partisim.experiments.report;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.Range;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;

/** The fonts, colours and axes of chart images. */
final class ImageStyle {
  static final Color INK = new Color(0x1c2530);
  static final Color MUTED = new Color(0x566170);
  static final Color RULE = new Color(0xe1e5ea);

  private ImageStyle() {}

  static Font font(int style, int size) {
    return new Font(Font.SANS_SERIF, style, size);
  }

  static TextTitle text(String text, int style, int size, Color colour) {
    TextTitle title = new TextTitle(Words.printable(text), font(style, size));
    title.setPaint(colour);
    title.setHorizontalAlignment(HorizontalAlignment.LEFT);
    title.setTextAlignment(HorizontalAlignment.LEFT);
    return title;
  }

  static <T extends Axis> T styled(T axis) {
    axis.setLabelFont(font(Font.PLAIN, 13));
    axis.setLabelPaint(MUTED);
    axis.setTickLabelFont(font(Font.PLAIN, 12));
    axis.setTickLabelPaint(MUTED);
    axis.setAxisLineVisible(false);
    axis.setTickMarksVisible(false);
    return axis;
  }

  /**
   * The axis of a numeric dimension, ticked at its own values if they leave room for their labels.
   */
  static ValueAxis axis(Dimension dimension) {
    double[] at = IntStream.range(0, dimension.size()).mapToDouble(dimension::position).toArray();
    double low = at[0];
    double high = at[at.length - 1];
    boolean roomy =
        IntStream.range(1, at.length).allMatch(i -> at[i] - at[i - 1] >= (high - low) / 10);
    ValueAxis axis =
        roomy && !dimension.isLogarithmic()
            ? linear(low, high, 0, range -> Arrays.stream(at))
            : axis(low, high, dimension.isLogarithmic(), 0);
    axis.setLabel(
        Words.printable(dimension.title()) + (dimension.isLogarithmic() ? ", log scale" : ""));
    return axis;
  }

  /**
   * An axis that spans the given values, with a few round ticks and a share of {@code room} above.
   */
  static ValueAxis axis(double low, double high, boolean logarithmic, double room) {
    if (!logarithmic) {
      return linear(
          low, high, room, range -> linearTicks(range.getLowerBound(), range.getUpperBound()));
    }
    double margin = Math.pow(high / low, 0.05);
    LogAxis axis =
        new LogAxis() {
          @Override
          public List<NumberTick> refreshTicks(
              Graphics2D canvas, AxisState state, Rectangle2D area, RectangleEdge edge) {
            return ticks(logTicks(getLowerBound(), getUpperBound()), edge);
          }
        };
    axis.setRange(low / margin, high * margin * Math.pow(high / low, room));
    return styled(axis);
  }

  private static ValueAxis linear(
      double low, double high, double room, Function<Range, DoubleStream> places) {
    double margin = high > low ? (high - low) * 0.06 : 1;
    NumberAxis axis =
        new NumberAxis() {
          @Override
          public List<NumberTick> refreshTicks(
              Graphics2D canvas, AxisState state, Rectangle2D area, RectangleEdge edge) {
            return ticks(places.apply(getRange()), edge);
          }
        };
    axis.setRange(low - (low == 0 ? margin / 4 : margin), high + margin + (high - low) * room);
    return styled(axis);
  }

  private static List<NumberTick> ticks(DoubleStream values, RectangleEdge edge) {
    TextAnchor anchor =
        RectangleEdge.isLeftOrRight(edge) ? TextAnchor.CENTER_RIGHT : TextAnchor.TOP_CENTER;
    return values
        .mapToObj(value -> new NumberTick(value, compact(value), anchor, anchor, 0))
        .toList();
  }

  private static DoubleStream logTicks(double low, double high) {
    List<Integer> multiples = high / low < 400 ? List.of(1, 2, 5) : List.of(1);
    return IntStream.rangeClosed(
            (int) Math.floor(Math.log10(low)), (int) Math.ceil(Math.log10(high)))
        .boxed()
        .flatMapToDouble(
            power -> multiples.stream().mapToDouble(multiple -> multiple * Math.pow(10, power)))
        .filter(value -> value >= low && value <= high);
  }

  private static DoubleStream linearTicks(double low, double high) {
    double least = (high - low) / 7;
    double power = Math.pow(10, Math.floor(Math.log10(least)));
    double step =
        DoubleStream.of(1, 2, 5, 10)
            .map(multiple -> multiple * power)
            .filter(size -> size >= least)
            .findFirst()
            .orElseThrow();
    return LongStream.rangeClosed((long) Math.ceil(low / step), (long) Math.floor(high / step))
        .mapToDouble(steps -> steps * step);
  }

  private static String compact(double value) {
    return value >= 1e6
        ? Numbers.rounded(value / 1e6) + "M"
        : value >= 1e3 ? Numbers.rounded(value / 1e3) + "k" : Numbers.whole(value);
  }
}
