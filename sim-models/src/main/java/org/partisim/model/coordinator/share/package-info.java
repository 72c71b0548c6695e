/** The share coordinator, which stores what each share group has acknowledged. */
@NullMarked
package org.partisim.model.coordinator.share;

import org.jspecify.annotations.NullMarked;
