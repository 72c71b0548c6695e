package org.partisim.experiments.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Scale;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "-0.0, 0",
    "12, 12",
    "0.1, 0.1",
    "0.333333333333, 0.3333333",
    "15732.123456, 15732.12",
    "123456789.6, 123456790",
    "1e15, 1000000000000000",
    "0.00001234567891, 0.00001234568",
    "1e-20, 0",
    "-2.5, -2.5",
    "NaN, ''",
    "Infinity, ''"
  })
  void numbersHaveSevenDigitsAndNoExponent(double value, String cell) {
    assertThat(Csv.format(value)).isEqualTo(cell);
  }

  @Property(seed = "1", tries = 300)
  void aWrittenNumberIsWrittenTheSameWhenReadBack(
      @ForAll @DoubleRange(min = -1e9, max = 1e9) @Scale(9) double value) {
    String cell = Csv.format(value);
    assertThat(Csv.parse(cell)).isCloseTo(value, within(Math.abs(value) * 1e-6 + 1e-12));
    assertThat(Csv.format(Csv.parse(cell))).isEqualTo(cell);
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+x", "-x", "@SUM(A1)", "-1+1"})
  void aFormulaStaysText(String name) {
    assertThat(new Csv().text(name)).hasToString("'" + name);
  }

  @Test
  void aNegativeSweptValueStaysANumber() {
    assertThat(new Csv().text("-1")).hasToString("-1");
  }

  @Test
  void aFormulaCannotHideBehindAnotherLocalesSeparator() {
    assertThat(new Csv().text("a;=1+1")).hasToString("\"a;=1+1\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "a,b", "say \"hi\"", "two\nlines", "'quoted", "=1,2", "größe", " padded "})
  void anotherReaderGetsTheTextBack(String text) throws IOException {
    try (CSVParser rows =
        CSVParser.parse(new Csv().text(text).number(1).endRow().toString(), CSVFormat.RFC4180)) {
      assertThat(rows.getRecords())
          .singleElement()
          .satisfies(row -> assertThat(Csv.plain(row.get(0))).isEqualTo(text));
    }
  }
}
