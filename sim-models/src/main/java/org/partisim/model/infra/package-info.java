/**
 * Machines, the processes on them, and the connections between those. It models bandwidth and its
 * sharing, round trips, socket buffers, pauses, resets and silence, but no packet loss or slow
 * start. Read {@code Connection} first.
 */
@NullMarked
package org.partisim.model.infra;

import org.jspecify.annotations.NullMarked;
