/** The transaction coordinator, which decides how each transaction ends and writes its markers. */
@NullMarked
package org.partisim.model.coordinator.transaction;

import org.jspecify.annotations.NullMarked;
