/**
 * The few listener interfaces through which roles tell instruments what they do. A probe returns
 * nothing that a role acts on. Read {@code Probes} first.
 */
@NullMarked
package org.partisim.model.probe;

import org.jspecify.annotations.NullMarked;
