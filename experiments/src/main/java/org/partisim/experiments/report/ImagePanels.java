package org.partisim.experiments.report;

import com.google.common.primitives.Floats;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Paint;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.labels.ItemLabelAnchor;
import org.jfree.chart.labels.ItemLabelPosition;
import org.jfree.chart.labels.StandardCategoryItemLabelGenerator;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.category.StatisticalBarRenderer;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.chart.util.ShapeUtils;
import org.jfree.data.category.CategoryDataset;
import org.jfree.data.statistics.DefaultStatisticalCategoryDataset;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;

/** The panels of a chart image: curves over a numeric axis, and bars over any other. */
final class ImagePanels {
  private static final BasicStroke HAIRLINE = new BasicStroke(1);

  /** The labels of more would run into each other. */
  private static final int MOST_LABELLED_BARS = 12;

  private static final double ROOM_FOR_LABELS = 1.15;

  private final Results results;
  private final Grid grid;
  private final List<List<PointResult>> curves;
  private final List<CurveStyle> styles;

  ImagePanels(Results results) {
    this.results = results;
    grid = results.grid();
    List<PointResult> shown =
        results.where(
            point ->
                grid.fixed().stream()
                    .allMatch(
                        dimension ->
                            dimension.levelOf(point) == dimension.levelOf(results.featured())));
    curves = grid.isSweep() ? grid.curves(shown) : List.of(shown);
    styles = curves.stream().map(curve -> CurveStyle.of(grid, curve.get(0))).toList();
  }

  private boolean hasLines() {
    return grid.isSweep() && grid.axis().isNumeric();
  }

  LegendItemCollection legend() {
    LegendItemCollection items = new LegendItemCollection();
    for (int i = 0; i < curves.size() && curves.size() > 1; i++) {
      String name = Words.printable(Grid.label(curves.get(i).get(0), grid.legend()));
      Color colour = colour(i);
      items.add(
          hasLines()
              ? new LegendItem(
                  name,
                  null,
                  null,
                  null,
                  true,
                  marker(i),
                  true,
                  colour,
                  false,
                  colour,
                  HAIRLINE,
                  true,
                  new Line2D.Double(-18, 0, 18, 0),
                  stroke(i),
                  colour)
              : new LegendItem(name, colour));
    }
    return items;
  }

  JFreeChart chart(Measure measure) {
    Panel panel = Panel.of(results, measure);
    Plot plot = hasLines() ? lines(panel) : bars(panel);
    plot.setBackgroundPaint(null);
    plot.setOutlineVisible(false);
    plot.setInsets(new RectangleInsets(6, 0, 8, 18));
    JFreeChart chart = new JFreeChart(null, null, plot, false);
    chart.setBackgroundPaint(Color.WHITE);
    chart.setPadding(new RectangleInsets(8, 0, 0, 0));
    chart.setTitle(ImageStyle.text(panel.title(), Font.BOLD, 14, ImageStyle.INK));
    // An empty note still takes its line, so that the panels of a row stay level.
    chart.addSubtitle(
        ImageStyle.text(
            panel.note().isEmpty() ? " " : panel.note(), Font.PLAIN, 11, ImageStyle.MUTED));
    return chart;
  }

  private XYPlot lines(Panel panel) {
    Measure measure = panel.measure();
    Dimension axis = grid.axis();
    ValueAxis up = valueAxis(panel);
    YIntervalSeriesCollection data = new YIntervalSeriesCollection();
    XYErrorRenderer renderer =
        new XYErrorRenderer() {
          @Override
          public Paint getItemFillPaint(int curve, int item) {
            return curves.get(curve).get(item).isUnsettled(measure) ? Color.WHITE : colour(curve);
          }
        };
    for (int i = 0; i < curves.size(); i++) {
      YIntervalSeries series = new YIntervalSeries(i);
      for (PointResult point : curves.get(i)) {
        double mean = measure.inUnit(point.mean(measure));
        double halfWidth = measure.inUnit(point.halfWidth(measure));
        series.add(
            axis.position(axis.levelOf(point)),
            mean,
            Math.max(up.getLowerBound(), mean - halfWidth),
            mean + halfWidth);
      }
      data.addSeries(series);
      renderer.setSeriesPaint(i, colour(i));
      renderer.setSeriesStroke(i, stroke(i));
      renderer.setSeriesShape(i, marker(i));
      renderer.setSeriesOutlineStroke(i, new BasicStroke(1.4f));
    }
    renderer.setDefaultLinesVisible(true);
    renderer.setDrawSeriesLineAsPath(true);
    renderer.setUseFillPaint(true);
    renderer.setDrawXError(false);
    renderer.setCapLength(0);
    renderer.setErrorStroke(HAIRLINE);

    ValueAxis along = ImageStyle.axis(axis);
    XYPlot plot = new XYPlot(data, along, up, renderer);
    plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
    plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
    plot.setDomainGridlinesVisible(false);
    plot.setRangeGridlinePaint(ImageStyle.RULE);
    plot.setRangeGridlineStroke(HAIRLINE);
    panel.goals().forEach(limit -> plot.addRangeMarker(goal(limit)));
    if (!Double.isNaN(panel.extrapolatedFrom())) {
      plot.addDomainMarker(
          extrapolation(panel.extrapolatedFrom(), along.getUpperBound()), Layer.BACKGROUND);
    }
    return plot;
  }

  private CategoryPlot bars(Panel panel) {
    Measure measure = panel.measure();
    DefaultStatisticalCategoryDataset data = new DefaultStatisticalCategoryDataset();
    Set<List<Object>> unsettled = new HashSet<>();
    StatisticalBarRenderer renderer =
        new StatisticalBarRenderer() {
          @Override
          public Paint getItemPaint(int row, int column) {
            Color colour = colour((Integer) data.getRowKey(row));
            boolean pale =
                unsettled.contains(List.of(data.getRowKey(row), data.getColumnKey(column)));
            return pale
                ? new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), 90)
                : colour;
          }
        };
    for (int i = 0; i < curves.size(); i++) {
      for (PointResult point : curves.get(i)) {
        String category =
            grid.isSweep() ? Words.printable(grid.axis().tick(grid.axis().levelOf(point))) : "";
        double halfWidth = measure.inUnit(point.halfWidth(measure));
        Number mean = point.has(measure) ? measure.inUnit(point.mean(measure)) : null;
        data.add(mean, halfWidth > 0 ? halfWidth : null, i, category);
        if (point.isUnsettled(measure)) {
          unsettled.add(List.of(i, category));
        }
      }
    }
    renderer.setErrorIndicatorPaint(ImageStyle.INK);
    renderer.setItemMargin(0.05);
    renderer.setDefaultItemLabelGenerator(
        new StandardCategoryItemLabelGenerator() {
          @Override
          public String generateLabel(CategoryDataset bars, int row, int column) {
            return Numbers.rounded(bars.getValue(row, column).doubleValue());
          }
        });
    renderer.setDefaultItemLabelPaint(ImageStyle.INK);
    renderer.setDefaultPositiveItemLabelPosition(
        new ItemLabelPosition(ItemLabelAnchor.OUTSIDE3, TextAnchor.BOTTOM_LEFT));
    renderer.setDefaultItemLabelsVisible(
        data.getRowCount() * data.getColumnCount() <= MOST_LABELLED_BARS);
    ValueAxis values = valueAxis(panel);
    values.setUpperBound(values.getUpperBound() * ROOM_FOR_LABELS);
    renderer.setMaximumBarWidth(0.14);
    CategoryAxis categories = ImageStyle.styled(new CategoryAxis());
    categories.setMaximumCategoryLabelLines(3);
    categories.setMaximumCategoryLabelWidthRatio(0.42f);
    categories.setCategoryMargin(0.3);
    CategoryPlot plot = new CategoryPlot(data, categories, values, renderer);
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.setRangeAxisLocation(AxisLocation.BOTTOM_OR_LEFT);
    plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
    plot.setRangeGridlinePaint(ImageStyle.RULE);
    plot.setRangeGridlineStroke(HAIRLINE);
    panel.goals().forEach(limit -> plot.addRangeMarker(goal(limit)));
    return plot;
  }

  private ValueAxis valueAxis(Panel panel) {
    Measure measure = panel.measure();
    List<PointResult> shown =
        curves.stream().flatMap(List::stream).filter(point -> point.has(measure)).toList();
    DoubleSummaryStatistics reach =
        DoubleStream.concat(
                panel.goals().stream().mapToDouble(Double::doubleValue),
                shown.stream()
                    .flatMapToDouble(
                        point ->
                            DoubleStream.of(
                                point.mean(measure),
                                point.mean(measure) + point.halfWidth(measure)))
                    .map(measure::inUnit))
            .filter(value -> value > 0)
            .summaryStatistics();
    boolean logarithmic = panel.logarithmic() && reach.getMax() > reach.getMin();
    return ImageStyle.axis(
        logarithmic ? reach.getMin() : 0,
        Math.max(0, reach.getMax()),
        logarithmic,
        Double.isNaN(panel.extrapolatedFrom()) ? 0 : 0.07);
  }

  private static ValueMarker goal(double limit) {
    ValueMarker marker =
        new ValueMarker(
            limit,
            ImageStyle.INK,
            new BasicStroke(
                1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {2, 3}, 0));
    marker.setLabel("goal");
    marker.setLabelFont(ImageStyle.font(Font.PLAIN, 11));
    marker.setLabelBackgroundColor(Color.WHITE);
    marker.setLabelTextAnchor(TextAnchor.TOP_LEFT);
    return marker;
  }

  private static IntervalMarker extrapolation(double from, double to) {
    IntervalMarker marker = new IntervalMarker(from, to, new Color(0x56, 0x61, 0x70, 0x20));
    marker.setAlpha(1);
    marker.setOutlinePaint(null);
    marker.setLabel("extrapolated");
    marker.setLabelFont(ImageStyle.font(Font.ITALIC, 11));
    marker.setLabelPaint(ImageStyle.MUTED);
    marker.setLabelBackgroundColor(new Color(0, true));
    marker.setLabelAnchor(RectangleAnchor.TOP_RIGHT);
    marker.setLabelTextAnchor(TextAnchor.TOP_RIGHT);
    return marker;
  }

  private Color colour(int curve) {
    return Color.decode(Panel.COLOURS.get(hasLines() ? styles.get(curve).colour() : curve));
  }

  private BasicStroke stroke(int curve) {
    CurveStyle style = styles.get(curve);
    float[] dashes = style.dashes().isEmpty() ? null : Floats.toArray(style.dashes());
    return new BasicStroke(
        (float) style.width(), BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0);
  }

  private Shape marker(int curve) {
    float radius = (float) styles.get(curve).markerSize() / 2;
    return switch (styles.get(curve).marker()) {
      case CIRCLE -> new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius);
      case DIAMOND -> ShapeUtils.createDiamond(radius * 1.25f);
      case TRIANGLE -> ShapeUtils.createUpTriangle(radius);
      case RECT -> new Rectangle2D.Double(-radius, -radius, 2 * radius, 2 * radius);
    };
  }
}
