package org.partisim.experiments.report;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.google.common.primitives.Doubles;
import java.util.Map;

/**
 * Writes the page's data. A full object mapper would take longer to load than the page to write.
 */
final class Json {
  private static final double FIVE_DIGITS = 10_000;
  private static final int MOST_DECIMALS = 12;

  private final StringBuilder text = new StringBuilder();

  private Json() {}

  /**
   * JSON for maps, lists, strings, booleans, numbers and double arrays, safe in a script element.
   */
  static String of(Object value) {
    Json json = new Json();
    json.write(value);
    return json.text.toString().replace("<", "\\u003c");
  }

  private void write(Object value) {
    if (value instanceof Map<?, ?> map) {
      text.append('{');
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        write(entry.getKey());
        text.append(':');
        write(entry.getValue());
        text.append(',');
      }
      close('}');
    } else if (value instanceof Iterable<?> items) {
      text.append('[');
      for (Object item : items) {
        write(item);
        text.append(',');
      }
      close(']');
    } else if (value instanceof double[] numbers) {
      write(Doubles.asList(numbers));
    } else if (value instanceof Number number) {
      writeNumber(number.doubleValue());
    } else if (value instanceof Boolean) {
      text.append(value);
    } else {
      JsonStringEncoder.getInstance().quoteAsString((String) value, text.append('"'));
      text.append('"');
    }
  }

  private void close(char bracket) {
    if (text.charAt(text.length() - 1) == ',') {
      text.setLength(text.length() - 1);
    }
    text.append(bracket);
  }

  /** Keeps five significant digits and every whole one, which is all that a chart can show. */
  private void writeNumber(double value) {
    if (!Double.isFinite(value)) {
      text.append("null");
      return;
    }
    double scaled = value;
    int decimals = 0;
    while (scaled != Math.rint(scaled)
        && Math.abs(scaled) < FIVE_DIGITS
        && decimals < MOST_DECIMALS) {
      scaled *= 10;
      decimals++;
    }
    text.append(Math.round(scaled));
    if (decimals > 0) {
      text.append("e-").append(decimals);
    }
  }
}
