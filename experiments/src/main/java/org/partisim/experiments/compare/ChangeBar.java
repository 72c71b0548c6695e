package org.partisim.experiments.compare;

import com.google.common.primitives.Doubles;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.partisim.experiments.text.Listing;
import org.partisim.model.spec.Names;

/**
 * A change as the page draws it: a bar from the middle of a track, with its interval. Places are
 * percentages of the track, whose ends stand for a change of 100% either way.
 */
record ChangeBar(
    String name, String label, String effect, long from, long width, long low, long span) {
  static ChangeBar of(Change change) {
    double relative = change.relative();
    double margin = change.relativeMargin();
    long end = place(relative);
    List<Listing.Cell> cells = ChangeText.cells(change);
    return new ChangeBar(
        cells.get(0).text(),
        change.effect() == Change.Effect.SAME
            ? "the same"
            : Stream.of(cells.get(3).text(), cells.get(4).text(), change.effect().words)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", ")),
        Names.of(change.effect()),
        Math.min(end, place(0)),
        Math.abs(end - place(0)),
        place(relative - margin),
        place(relative + margin) - place(relative - margin));
  }

  private static long place(double relative) {
    return Math.round(50 + 50 * Doubles.constrainToRange(relative, -1, 1));
  }
}
