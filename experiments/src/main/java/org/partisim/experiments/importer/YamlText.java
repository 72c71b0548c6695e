package org.partisim.experiments.importer;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.partisim.experiments.text.Words;
import org.partisim.model.spec.Setting;

/** Builds YAML line by line, with comments, in which the user's names stay text. */
final class YamlText {
  static final String FILL_IN = "  # FILL IN: ";
  private static final int WIDTH = 94;

  /** Text that YAML can only read as text, and so needs no quotes. */
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z][\\w.-]*");

  private final StringBuilder text = new StringBuilder();

  /** A comment's item, wrapped. */
  void note(String sentence) {
    line("#   - " + String.join("\n#     ", Words.wrap(escaped(sentence), WIDTH)));
  }

  /** Wraps, because editors and YAML readers are both slow on very long lines. */
  void wrapped(String start, List<?> items, String end) {
    String indent = " ".repeat(start.length() - start.stripLeading().length() + 2);
    int lineStart = text.length();
    text.append(start);
    for (int i = 0; i < items.size(); i++) {
      String item = items.get(i).toString();
      if (i > 0 && text.length() - lineStart + item.length() > WIDTH) {
        lineStart = text.append(",\n").length();
        text.append(indent);
      } else if (i > 0) {
        text.append(", ");
      }
      text.append(item);
    }
    line(end);
  }

  void config(String indent, Map<Setting, String> config, Function<Setting, String> name) {
    lineIf(!config.isEmpty(), indent + "config:");
    config.forEach((setting, value) -> line(indent + "  " + name.apply(setting) + ": " + value));
  }

  static String flow(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> entry.getKey() + ": " + flow(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    return value instanceof List<?> list
        ? list.stream().map(YamlText::flow).toList().toString()
        : value.toString();
  }

  /** A user's name for something, which stays text whatever it holds. */
  static String scalar(String name) {
    return PLAIN.matcher(name).matches()
        ? name
        : '"' + escaped(name.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  /**
   * Keeps text on one line and in ASCII, so that it survives any terminal and can't end a comment.
   */
  static String escaped(String text) {
    return text.codePoints()
        .mapToObj(
            c ->
                c >= ' ' && c <= '~'
                    ? Character.toString(c)
                    : (c > 0xffff ? "\\U%08x" : "\\u%04x").formatted(c))
        .collect(Collectors.joining());
  }

  void lineIf(boolean wanted, String line) {
    if (wanted) {
      line(line);
    }
  }

  void line(String line) {
    text.append(line).append('\n');
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
