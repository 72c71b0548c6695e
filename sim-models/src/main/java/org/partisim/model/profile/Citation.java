package org.partisim.model.profile;

import com.google.common.base.Splitter;
import java.util.List;

/**
 * Where a figure of a bundled machine comes from.
 *
 * @param name as the tables of machines and volumes give it
 * @param date of the source, as exactly as it is known; a dash for an assumption
 */
public record Citation(String name, String date, String description) {
  public static List<Citation> all() {
    return DataFile.lines("sources.txt").stream()
        .map(line -> Splitter.on(' ').omitEmptyStrings().trimResults().limit(3).splitToList(line))
        .map(cells -> new Citation(cells.get(0), cells.get(1), cells.get(2)))
        .toList();
  }
}
