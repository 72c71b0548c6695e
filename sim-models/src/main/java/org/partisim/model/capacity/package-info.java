/**
 * Figures that follow from a scenario by arithmetic, with no run: the bill and hard ceilings. Read
 * {@code MonthlyCost} first.
 */
@NullMarked
package org.partisim.model.capacity;

import org.jspecify.annotations.NullMarked;
