package org.partisim.experiments.page;

import com.google.common.io.Resources;
import gg.jte.Content;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.Utf8ByteOutput;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.text.Listing;

/** Renders a page. The templates escape every value, so a user's text stays text. */
public final class Pages {
  private static final String ROOT = "org.partisim.experiments";

  private static final String FOLDER = "/org/partisim/experiments/";

  private Pages() {}

  public static void write(String template, Object model, Path file) throws IOException {
    Utf8ByteOutput page = new Utf8ByteOutput();
    TemplateEngine.createPrecompiled(null, ContentType.Html, Pages.class.getClassLoader(), ROOT)
        .render(template, model, page);
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      page.writeTo(out);
    }
  }

  public static Content style() {
    return element("style", FOLDER + "page/page.css");
  }

  /** One of the program's own scripts. */
  public static Content script(String name) {
    return element("script", FOLDER + name);
  }

  public static Content echarts() {
    return element(
        "script", "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js");
  }

  /** An element that holds a resource as it is. */
  private static Content element(String tag, String resource) {
    return output -> {
      output.writeContent("<" + tag + ">");
      try {
        output.writeBinaryContent(
            Resources.toByteArray(Resources.getResource(Pages.class, resource)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      output.writeContent("</" + tag + ">");
    };
  }

  /** A cell's value for the page's script, or null for a cell of plain text. */
  public static @Nullable String value(Listing.Cell cell) {
    return Double.isFinite(cell.value()) ? Csv.format(cell.value()) : null;
  }
}
