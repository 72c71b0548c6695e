package org.partisim.experiments.scenario;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.profile.Quantity;

/** A rate as it was written: records or bytes per second. */
record Level(double perSecond, boolean inBytes) {
  static final double MOST_PER_SECOND = 1e13;

  static final Type<Level> TYPE =
      new Type<>() {
        @Override
        public String expected() {
          return "a rate such as 2000/s or 50MB/s";
        }

        @Override
        public Level read(Field field) {
          Level level =
              parse(field.text(expected())).orElseThrow(() -> Amount.refusal(field, expected()));
          if (level.perSecond > MOST_PER_SECOND) {
            throw field.expected("at most 1e13 records or bytes a second");
          }
          return level;
        }

        @Override
        public Map<String, Object> schema() {
          return new Amount(Quantity.RECORD_RATE, 0, MOST_PER_SECOND).schema();
        }
      };

  static Optional<Level> parse(String text) {
    for (Quantity quantity : List.of(Quantity.RECORD_RATE, Quantity.BYTE_RATE)) {
      OptionalDouble amount = quantity.tryParse(text);
      if (amount.isPresent()) {
        return Optional.of(new Level(amount.getAsDouble(), quantity == Quantity.BYTE_RATE));
      }
    }
    return Optional.empty();
  }

  double records(double meanRecordBytes) {
    return inBytes ? perSecond / meanRecordBytes : perSecond;
  }

  /** To three digits, for people. */
  String rounded() {
    return inBytes
        ? Numbers.rounded(perSecond / 1e6) + " MB/s"
        : Numbers.rounded(perSecond) + " records/s";
  }

  /** Text that reads back as exactly this level. */
  String text() {
    return Quantity.NUMBER.format(perSecond) + (inBytes ? "B/s" : "/s");
  }
}
