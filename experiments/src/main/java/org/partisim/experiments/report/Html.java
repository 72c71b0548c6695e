package org.partisim.experiments.report;

import com.google.common.html.HtmlEscapers;
import java.util.List;
import java.util.stream.Collectors;

/** Puts text into a page so that it stays text. */
final class Html {
  private Html() {}

  static String text(String text) {
    return HtmlEscapers.htmlEscaper().escape(text);
  }

  static String element(String tag, String text) {
    return "<" + tag + ">" + text(text) + "</" + tag + ">";
  }

  static String note(String text) {
    return "<p class=\"note\">" + text(text) + "</p>\n";
  }

  static String list(List<String> items) {
    return items.stream()
        .map(item -> element("li", item))
        .collect(Collectors.joining("\n", "<ul>", "</ul>\n"));
  }
}
