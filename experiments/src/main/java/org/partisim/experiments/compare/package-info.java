/**
 * Compares the results of two designs: which inputs differ, how each figure changes, and whether
 * that is more than noise. It simulates nothing itself. Read {@code Comparison} first.
 */
@NullMarked
package org.partisim.experiments.compare;

import org.jspecify.annotations.NullMarked;
