package org.partisim.experiments.results;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVRecord;
import org.partisim.experiments.scenario.Column;

/** One row of a result file. A column that the file lacks reads as empty. */
public final class ResultRow {
  /** Where a file has its columns. */
  static final class Header {
    private final Map<String, Integer> positions = new HashMap<>();
    private final int sweptColumns;

    /** By {@link Column#index}; -1 for a column that the file lacks. */
    private final int[] numbers;

    Header(List<String> names, int sweptColumns) {
      for (int i = sweptColumns; i < names.size(); i++) {
        positions.put(names.get(i), i);
      }
      this.sweptColumns = sweptColumns;
      numbers =
          Column.ALL.stream()
              .mapToInt(column -> positions.getOrDefault(column.name(), -1))
              .toArray();
    }
  }

  private final CSVRecord cells;
  private final Header header;

  ResultRow(CSVRecord cells, Header header) {
    this.cells = cells;
    this.header = header;
  }

  /** The swept values, which name the row's point. */
  public List<String> key() {
    return IntStream.range(0, header.sweptColumns).mapToObj(this::cell).toList();
  }

  private String cell(int position) {
    return position < 0 || position >= cells.size() ? "" : Csv.plain(cells.get(position));
  }

  public String text(String column) {
    return cell(header.positions.getOrDefault(column, -1));
  }

  /** NaN for an empty cell. */
  public double number(String column) {
    return Csv.parse(text(column));
  }

  /** Its metrics, by {@link Column#index}. */
  ImmutableDoubleArray values() {
    ImmutableDoubleArray.Builder values = ImmutableDoubleArray.builder(header.numbers.length);
    for (int position : header.numbers) {
      values.add(Csv.parse(cell(position)));
    }
    return values.build();
  }
}
