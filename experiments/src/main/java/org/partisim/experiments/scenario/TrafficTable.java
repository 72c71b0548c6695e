package org.partisim.experiments.scenario;

import static org.partisim.core.Time.SECOND;

import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Rates over time, from a table that a monitoring system exported. */
record TrafficTable(Table table) {
  NavigableMap<Long, Level> levels(Optional<String> column, Optional<Level> unit) {
    NavigableMap<Long, Level> levels = new TreeMap<>();
    int rates = column.map(name -> table.column(name)).orElse(1);
    Level one = unit.orElse(new Level(1, false));
    for (Table.Row row : table.rows()) {
      levels.put(
          Math.round((table.number(row, 0) - table.number(table.rows().get(0), 0)) * SECOND),
          new Level(table.number(row, rates) * one.perSecond(), one.inBytes()));
    }
    return levels;
  }
}
