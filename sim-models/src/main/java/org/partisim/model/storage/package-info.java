/**
 * What a broker stores: partition logs as runs of offsets rather than records, the leader epochs
 * that tell two copies apart, the page cache, and the roles of dormant replicas. Read {@code
 * PartitionLog} first.
 */
@NullMarked
package org.partisim.model.storage;

import org.jspecify.annotations.NullMarked;
