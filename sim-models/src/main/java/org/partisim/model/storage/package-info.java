/**
 * A partition's log as runs of offsets rather than records, and the leader epochs that tell two
 * copies apart. Read {@code PartitionLog} first.
 */
@NullMarked
package org.partisim.model.storage;

import org.jspecify.annotations.NullMarked;
