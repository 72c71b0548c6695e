package org.partisim.experiments.validation;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.geom.Ellipse2D;
import java.io.IOException;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.partisim.experiments.scenario.BadInputException;

/** Each prediction over its measurement as a PNG image, with a row per kind of figure. */
public final class ValidationChart {
  private static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 14);

  /** How far the two sides lie above and below their row, in rows. */
  private static final double OFFSET = 0.14;

  private ValidationChart() {}

  public static void write(List<Prediction> predictions, Path file) throws IOException {
    List<Prediction> drawn =
        predictions.stream()
            .filter(each -> Double.isFinite(each.error()) && each.value() > 0)
            .toList();
    if (drawn.isEmpty()) {
      throw new BadInputException(
          "--chart: these groups have no measurements with a prediction to draw.");
    }
    XYSeries heldOut = new XYSeries("Held out");
    XYSeries fitted = new XYSeries("Fitted");
    List<String> rows = new ArrayList<>();
    Prediction.byKind(drawn)
        .forEach(
            (kind, cases) -> {
              for (Prediction each : cases) {
                (each.isFitted() ? fitted : heldOut)
                    .add(
                        each.value() / each.reference().measured(),
                        rows.size() + (each.isFitted() ? OFFSET : -OFFSET));
              }
              rows.add(kind.label());
            });
    XYSeriesCollection data = new XYSeriesCollection(heldOut);
    data.addSeries(fitted);
    double widest = 1 + drawn.stream().mapToDouble(Prediction::error).max().orElseThrow();
    XYPlot plot = new XYPlot(data, ratios(widest), kinds(rows), marks());
    plot.addDomainMarker(new ValueMarker(1, Color.DARK_GRAY, new BasicStroke(1)));
    JFreeChart chart =
        new JFreeChart(
            "Partisim against real Kafka clusters", TEXT.deriveFont(Font.BOLD, 18), plot, true);
    chart.getLegend().setItemFont(TEXT);
    chart.setBackgroundPaint(Color.WHITE);
    ChartUtils.saveChartAsPNG(file.toFile(), chart, 900, 160 + 32 * rows.size());
  }

  /** The colours are Okabe and Ito's, which colour-blind readers can tell apart. */
  private static XYLineAndShapeRenderer marks() {
    XYLineAndShapeRenderer marks = new XYLineAndShapeRenderer(false, true);
    marks.setAutoPopulateSeriesShape(false);
    marks.setDefaultShape(new Ellipse2D.Double(-3, -3, 6, 6));
    marks.setSeriesPaint(0, new Color(0xD55E00));
    marks.setSeriesPaint(1, new Color(0x0072B2));
    marks.setSeriesShapesFilled(1, false);
    return marks;
  }

  private static LogAxis ratios(double widest) {
    LogAxis axis = new LogAxis("Predicted over measured");
    double edge = 1.1 * Math.max(2, widest);
    axis.setBase(2);
    axis.setRange(1 / edge, edge);
    axis.setTickUnit(new NumberTickUnit(1));
    axis.setNumberFormatOverride(
        new DecimalFormat("#,##0.###", DecimalFormatSymbols.getInstance(Locale.ROOT)));
    axis.setLabelFont(TEXT);
    axis.setTickLabelFont(TEXT);
    return axis;
  }

  private static SymbolAxis kinds(List<String> labels) {
    SymbolAxis axis = new SymbolAxis("", labels.toArray(String[]::new));
    axis.setInverted(true);
    axis.setRange(-0.5, labels.size() - 0.5);
    axis.setTickLabelFont(TEXT);
    return axis;
  }
}
