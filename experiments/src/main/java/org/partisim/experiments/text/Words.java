package org.partisim.experiments.text;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.partisim.model.spec.Pipelines;

/** Small pieces of English. */
public final class Words {
  /** Of the terminal's lines. */
  static final int WIDTH = 100;

  /** What Markdown would take for markup, a formula or an issue's number. */
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*\\[\\]<>~&#$]|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])");

  private Words() {}

  /** "a", "a and b", "a, b and c". */
  public static String list(Collection<String> items) {
    return joined(items, " and ");
  }

  /** "a, b or c". */
  public static String either(Collection<String> items) {
    return joined(items, " or ");
  }

  private static String joined(Collection<String> items, String beforeLast) {
    List<String> all = List.copyOf(items);
    int last = all.size() - 1;
    return last < 1
        ? String.join("", all)
        : String.join(", ", all.subList(0, last)) + beforeLast + all.get(last);
  }

  /** A first word such as p99, broker-2 or linger.ms stays as it is. */
  public static String capitalised(String text) {
    return text.isEmpty() || text.matches("(?s)(p99|[a-z]+(-\\d|[.=]\\S)).*")
        ? text
        : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  /** A sentence as it reads after a colon. */
  public static String continued(String text) {
    return text.matches("(?s)([A-Z][a-z]|A ).*")
        ? Character.toLowerCase(text.charAt(0)) + text.substring(1)
        : text;
  }

  /** Text that Markdown shows as it is. A space without width keeps a name from being a mention. */
  public static String markdown(String text) {
    return MARKUP.matcher(printable(text)).replaceAll("\\\\$0").replace("@", "@\u200b");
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

  /** "producer web", or for a group's output "the producer of group enrich". */
  public static String producer(String entry) {
    return Pipelines.groupOf(entry)
        .map(group -> "the producer of group " + group)
        .orElse("producer " + entry);
  }
}
