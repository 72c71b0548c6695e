/**
 * Fits figures of a hardware profile so that the simulator reproduces measurements: the user's own,
 * those of a short load on a live cluster, or the bundled ones. It changes figures and never rules.
 * Read {@code Fit} first.
 */
@NullMarked
package org.partisim.experiments.calibrate;

import org.jspecify.annotations.NullMarked;
