/**
 * The traffic that a scenario offers: which partition a key goes to, how keys spread over
 * partitions, and the bytes that follow. Read {@code Workload} first.
 */
@NullMarked
package org.partisim.model.workload;

import org.jspecify.annotations.NullMarked;
