/**
 * Wires each group's consumers to its coordinator, carries out consumer events, and measures lag
 * and rebalances. Read {@code Groups} first.
 */
@NullMarked
package org.partisim.model.group;

import org.jspecify.annotations.NullMarked;
