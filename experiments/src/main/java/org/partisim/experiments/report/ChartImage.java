package org.partisim.experiments.report;

import com.google.common.collect.Lists;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.block.RectangleConstraint;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.title.Title;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.Range;
import org.partisim.experiments.scenario.Study;

/** Draws a study's headline measures as one PNG image, with a panel for each. */
final class ChartImage {
  private static final int MAX_PANELS = 6;
  private static final int WIDTH = 1140;
  private static final int MARGIN = 20;
  private static final int PANEL_HEIGHT = 340;
  private static final int MAX_TEXT_HEIGHT = 400;

  /** Pixels per point, for dense screens. */
  private static final int SCALE = 2;

  private final Graphics2D canvas;
  private double top = MARGIN;

  private ChartImage(Graphics2D canvas) {
    this.canvas = canvas;
  }

  /** It needs no display. */
  static void write(Results results, Path file) throws IOException {
    System.setProperty("java.awt.headless", "true");
    Study study = results.study();
    ImagePanels panels = new ImagePanels(results);
    List<JFreeChart> charts = results.headlines(MAX_PANELS).stream().map(panels::chart).toList();
    int across = charts.size() == 4 ? 2 : Math.max(1, Math.min(3, charts.size()));
    List<List<JFreeChart>> rows = Lists.partition(charts, across);

    BufferedImage image =
        new BufferedImage(
            SCALE * WIDTH,
            SCALE * (MAX_TEXT_HEIGHT + rows.size() * PANEL_HEIGHT),
            BufferedImage.TYPE_INT_RGB);
    Graphics2D canvas = image.createGraphics();
    canvas.setBackground(Color.WHITE);
    canvas.clearRect(0, 0, image.getWidth(), image.getHeight());
    canvas.scale(SCALE, SCALE);
    canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    canvas.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);

    ChartImage page = new ChartImage(canvas);
    String description = study.description().strip().replaceFirst("\\.$", "");
    page.draw(
        ImageStyle.text(
            description.isEmpty() ? study.name() : description, Font.BOLD, 18, ImageStyle.INK));
    page.draw(legend(panels.legend()));
    rows.forEach(row -> page.draw(row, across));
    page.draw(ImageStyle.text(footnote(results), Font.PLAIN, 12, ImageStyle.MUTED));
    canvas.dispose();
    int height = Math.min(image.getHeight(), (int) (SCALE * (page.top + MARGIN / 2.0)));
    try (OutputStream out = Files.newOutputStream(file)) {
      ImageIO.write(image.getSubimage(0, 0, image.getWidth(), height), "png", out);
    }
  }

  private static LegendTitle legend(LegendItemCollection items) {
    LegendTitle legend = new LegendTitle(() -> items);
    legend.setItemFont(ImageStyle.font(Font.PLAIN, 14));
    legend.setItemPaint(ImageStyle.INK);
    legend.setItemLabelPadding(new RectangleInsets(2, 4, 2, 20));
    legend.setHorizontalAlignment(HorizontalAlignment.LEFT);
    return legend;
  }

  private static String footnote(Results results) {
    Study study = results.study();
    List<Dimension> fixed = results.grid().fixed();
    return "Simulated by Partisim: "
        + study.name()
        + (fixed.isEmpty() ? "" : ", with " + Grid.name(results.featured(), fixed))
        + "."
        + (study.replications() > 1
            ? " Means of " + study.replications() + " runs, with 95% intervals."
            : "")
        + (results.headlines(MAX_PANELS).stream()
                .anyMatch(measure -> !Double.isNaN(Panel.of(results, measure).extrapolatedFrom()))
            ? " Shaded: more partitions than any real cluster that it was checked against."
            : "");
  }

  private void draw(Title title) {
    double width = WIDTH - 2.0 * MARGIN;
    var size =
        title.arrange(
            canvas,
            new RectangleConstraint(new Range(0, width), new Range(0, MAX_TEXT_HEIGHT / 3.0)));
    title.draw(canvas, new Rectangle2D.Double(MARGIN, top, size.width, size.height));
    top += size.height + 6;
  }

  private void draw(List<JFreeChart> row, int across) {
    double width = (WIDTH - 2.0 * MARGIN) / across;
    for (int i = 0; i < row.size(); i++) {
      row.get(i).draw(canvas, new Rectangle2D.Double(MARGIN + i * width, top, width, PANEL_HEIGHT));
    }
    top += PANEL_HEIGHT;
  }
}
