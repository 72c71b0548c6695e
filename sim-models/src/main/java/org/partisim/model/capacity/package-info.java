/**
 * Figures that follow from the offered load by arithmetic, with no simulation: cost, disk at full
 * retention, and hard ceilings. Read {@code Load} first.
 */
@NullMarked
package org.partisim.model.capacity;

import org.jspecify.annotations.NullMarked;
