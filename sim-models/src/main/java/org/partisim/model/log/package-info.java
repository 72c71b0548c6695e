/**
 * A partition's log as runs of offsets rather than records, and the leader epochs that tell two
 * copies apart. Read {@code Log} first.
 */
@NullMarked
package org.partisim.model.log;

import org.jspecify.annotations.NullMarked;
