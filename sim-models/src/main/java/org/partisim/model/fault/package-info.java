/**
 * Carries out events on brokers, controllers and zones, and times what follows. It simulates
 * nothing itself, and leaves consumers' events to their group. Read {@code Faults} first.
 */
@NullMarked
package org.partisim.model.fault;

import org.jspecify.annotations.NullMarked;
