/**
 * The simulation kernel: a clock in nanoseconds, an event queue and seeded random streams. It knows
 * no Kafka. Read {@code Simulation} first.
 */
@NullMarked
package org.partisim.core;

import org.jspecify.annotations.NullMarked;
