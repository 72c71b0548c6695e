package org.partisim.model.analysis;

import java.util.List;

/**
 * A short part of a {@link Sample}.
 *
 * @param beganAt on the simulation's clock
 * @param unreplicated the records that followers lacked at its end
 */
record Slice(long beganAt, Window window, double unreplicated) {
  /** This slice and the one after it, as one. */
  Slice followedBy(Slice next) {
    return new Slice(beganAt, sum(List.of(this, next)), next.unreplicated);
  }

  static Window sum(List<Slice> slices) {
    Window sum = new Window();
    slices.forEach(slice -> sum.add(slice.window, 1));
    return sum;
  }
}
