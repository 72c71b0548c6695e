package org.partisim.experiments.text;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Small pieces of English. */
public final class Words {
  /** Of the terminal's lines. */
  private static final int WIDTH = 100;

  private Words() {}

  /** "a", "a and b", "a, b and c". */
  public static String list(Collection<String> items) {
    List<String> all = List.copyOf(items);
    int last = all.size() - 1;
    return last < 1
        ? String.join("", all)
        : String.join(", ", all.subList(0, last)) + " and " + all.get(last);
  }

  public static String capitalised(String text) {
    return text.isEmpty() || text.startsWith("p99")
        ? text
        : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  /** Ends text with exactly one full stop. */
  public static String sentence(String text) {
    return text.endsWith(".") ? text : text + ".";
  }

  /** Breaks printable text at spaces into lines of at most {@code width}, where its words allow. */
  public static List<String> wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    for (String word : Splitter.on(' ').omitEmptyStrings().split(printable(text))) {
      int last = lines.size() - 1;
      if (last >= 0 && lines.get(last).length() + 1 + word.length() <= width) {
        lines.set(last, lines.get(last) + " " + word);
      } else {
        lines.add(word);
      }
    }
    return lines;
  }

  /** Text wrapped for the terminal: its first line after {@code lead}, and the others below it. */
  public static List<String> paragraph(String lead, String text) {
    List<String> lines = new ArrayList<>();
    for (String line : wrap(text, WIDTH - lead.length())) {
      lines.add((lines.isEmpty() ? lead : " ".repeat(lead.length())) + line);
    }
    return lines;
  }

  /** Replaces control characters, which a terminal would obey. */
  public static String printable(String text) {
    return CharMatcher.javaIsoControl().replaceFrom(text, ' ');
  }
}
