/**
 * The group coordinator: members, assignments and committed offsets. Read {@code GroupCoordinator}
 * first.
 */
@NullMarked
package org.partisim.model.coordinator.group;

import org.jspecify.annotations.NullMarked;
