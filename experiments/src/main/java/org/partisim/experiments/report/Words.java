package org.partisim.experiments.report;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.partisim.experiments.scenario.Goal;

/** Small pieces of English. */
final class Words {
  private Words() {}

  /** "a", "a and b", "a, b and c". */
  static String list(Collection<String> items) {
    List<String> all = List.copyOf(items);
    int last = all.size() - 1;
    return last < 1
        ? String.join("", all)
        : String.join(", ", all.subList(0, last)) + " and " + all.get(last);
  }

  /** "p99 produce latency of at most 50 ms". */
  static String goal(Goal goal) {
    Measure measure = Measure.named(goal.column());
    String name = measure.name().replace("number of ", "");
    if (measure.unit().isEmpty() && goal.isMet(0) && !goal.isMet(Double.MIN_VALUE)) {
      return "no " + name;
    }
    String comparison =
        switch (goal.comparison()) {
          case AT_MOST -> " of at most ";
          case AT_LEAST -> " of at least ";
          case BELOW -> " below ";
          case ABOVE -> " above ";
          case EQUAL -> " of ";
        };
    return name + comparison + measure.exactPhrase(goal.limit());
  }

  static String capitalised(String text) {
    return text.isEmpty() || text.startsWith("p99")
        ? text
        : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  /** Ends text with exactly one full stop. */
  static String sentence(String text) {
    return text.endsWith(".") ? text : text + ".";
  }

  /** Breaks printable text at spaces into lines of at most {@code width}, where its words allow. */
  static List<String> wrap(String text, int width) {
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

  /** Replaces control characters, which a terminal would obey. */
  static String printable(String text) {
    return CharMatcher.javaIsoControl().replaceFrom(text, ' ');
  }
}
