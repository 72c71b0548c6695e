package org.partisim.experiments.validation;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.title.TextTitle;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.partisim.experiments.scenario.BadInputException;

/** Predicted against measured as a PNG image, on logarithmic axes, with a series per group. */
public final class ValidationChart {
  /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
  private static final int[] COLOURS = {
    0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000
  };

  private static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 14);

  private ValidationChart() {}

  public static void write(List<Prediction> predictions, Path file) throws IOException {
    List<Prediction> drawn =
        GroupScore.measured(predictions).stream()
            .filter(each -> Double.isFinite(each.error()) && each.value() > 0)
            .toList();
    if (drawn.isEmpty()) {
      throw new BadInputException(
          "--chart: these groups have no measurements with a prediction to draw.");
    }
    XYSeriesCollection data = new XYSeriesCollection();
    XYLineAndShapeRenderer marks = new XYLineAndShapeRenderer(false, true);
    DoubleSummaryStatistics extent = new DoubleSummaryStatistics();
    GroupScore.grouped(drawn, ReferenceCase::group)
        .forEach(
            (group, members) -> {
              XYSeries series = new XYSeries(group);
              for (Prediction each : members) {
                series.add(each.reference().measured(), each.value());
                extent.accept(each.reference().measured());
                extent.accept(each.value());
              }
              marks.setSeriesPaint(
                  data.getSeriesCount(),
                  new Color(COLOURS[data.getSeriesCount() % COLOURS.length]));
              data.addSeries(series);
            });
    double low = Math.pow(10, Math.floor(Math.log10(extent.getMin())));
    double high = Math.pow(10, Math.floor(Math.log10(extent.getMax())) + 1);
    XYPlot plot =
        new XYPlot(
            data,
            axis("Measured, in each metric's unit", low, high),
            axis("Predicted", low, high),
            marks);
    plot.addAnnotation(
        new XYLineAnnotation(low, low, high, high, new BasicStroke(1), Color.DARK_GRAY));
    for (double factor : new double[] {0.5, 2}) {
      plot.addAnnotation(
          new XYLineAnnotation(
              low, low * factor, high, high * factor, new BasicStroke(1), Color.LIGHT_GRAY));
    }
    JFreeChart chart =
        new JFreeChart(
            "Partisim against real Kafka clusters", TEXT.deriveFont(Font.BOLD, 18), plot, true);
    chart.addSubtitle(
        new TextTitle("The dark line is exact; the light lines are a factor of two off.", TEXT));
    chart.getLegend().setItemFont(TEXT);
    chart.setBackgroundPaint(Color.WHITE);
    ChartUtils.saveChartAsPNG(file.toFile(), chart, 800, 800);
  }

  private static LogAxis axis(String label, double low, double high) {
    LogAxis axis = new LogAxis(label);
    axis.setRange(low, high);
    axis.setTickUnit(new NumberTickUnit(1));
    axis.setNumberFormatOverride(
        new DecimalFormat("#,##0.###", DecimalFormatSymbols.getInstance(Locale.ROOT)));
    axis.setLabelFont(TEXT);
    axis.setTickLabelFont(TEXT);
    return axis;
  }
}
