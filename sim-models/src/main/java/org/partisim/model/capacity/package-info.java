/**
 * Figures that follow from a scenario by arithmetic, with no run: how load stands to capacity, what
 * the brokers must hold, and the bill. Read {@code Capacity} first.
 */
@NullMarked
package org.partisim.model.capacity;

import org.jspecify.annotations.NullMarked;
