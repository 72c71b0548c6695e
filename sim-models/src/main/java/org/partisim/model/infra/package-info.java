/**
 * Machines, the processes on them, and the connections between those. It models bandwidth, round
 * trips, socket buffers, resets and silence, but no packets or loss. Read {@code Connection} first.
 */
@NullMarked
package org.partisim.model.infra;

import org.jspecify.annotations.NullMarked;
