package org.partisim.experiments.report;

import com.google.common.collect.ImmutableList;
import java.util.List;

/**
 * How a curve is drawn. The legend's first dimension sets the colour and the others the dashes and
 * marker. Each colour is thinner than the one drawn before it, so curves that coincide stay
 * visible.
 *
 * @param colour an index into {@link Panel#COLOURS}
 * @param dashes lengths of stroke and gap; empty for a solid line
 */
record CurveStyle(
    int colour, double width, List<Integer> dashes, Marker marker, double markerSize) {
  enum Marker {
    CIRCLE,
    DIAMOND,
    TRIANGLE,
    RECT
  }

  private static final ImmutableList<List<Integer>> DASHES =
      ImmutableList.of(List.of(), List.of(7, 4), List.of(2, 3), List.of(10, 3, 2, 3));

  /** The style of the curve that a point lies on. */
  static CurveStyle of(Grid grid, PointResult point) {
    List<Dimension> legend = grid.legend();
    if (legend.isEmpty()) {
      return new CurveStyle(0, 2.5, List.of(), Marker.CIRCLE, 7);
    }
    int colour = legend.get(0).levelOf(point);
    int pattern = 0;
    for (Dimension dimension : legend.subList(1, legend.size())) {
      pattern = pattern * dimension.size() + dimension.levelOf(point);
    }
    double depth = 1 - (double) colour / (legend.get(0).size() - 1);
    Marker marker =
        Marker.values()[(legend.size() == 1 ? colour : pattern) % Marker.values().length];
    return new CurveStyle(colour, 2 + 2.4 * depth, DASHES.get(pattern), marker, 5 + 4.5 * depth);
  }
}
