/**
 * What partitions cost a broker in heap, files, memory maps and metadata, worked out at the end of
 * a run. A broker past a limit is reported, not crashed. Read {@code Footprint} first.
 */
@NullMarked
package org.partisim.model.footprint;

import org.jspecify.annotations.NullMarked;
