/**
 * Figures that follow from a scenario by arithmetic, with no run: disk need, the bill and hard
 * ceilings. Read {@code Bill} first.
 */
@NullMarked
package org.partisim.model.capacity;

import org.jspecify.annotations.NullMarked;
