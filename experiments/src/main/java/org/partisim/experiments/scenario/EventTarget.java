package org.partisim.experiments.scenario;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Type;

/**
 * What an event acts on.
 *
 * @param kind {@code broker}, {@code controller} or {@code zone}
 * @param number from 1; 0 leaves the choice to the run
 */
record EventTarget(String kind, int number) {
  private static final Pattern FORM =
      Pattern.compile("(broker|controller|zone(?=.))(?:[-_ ]?([1-9]\\d{0,5}))?");

  static final Type<EventTarget> TYPE =
      new Type<>() {
        @Override
        public String expected() {
          return "broker, controller, or broker-N, controller-N or zone-N, numbered from 1";
        }

        @Override
        public EventTarget read(Field field) {
          Matcher parts = FORM.matcher(field.text(expected()).toLowerCase(Locale.ROOT));
          if (!parts.matches()) {
            throw field.expected(expected());
          }
          return new EventTarget(
              parts.group(1), parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2)));
        }

        @Override
        public Map<String, Object> schema() {
          return Schemas.text(
              List.of("broker", "controller", "broker-1", "controller-1", "zone-1"));
        }
      };

  @Override
  public String toString() {
    return number == 0 ? kind : kind + "-" + number;
  }
}
