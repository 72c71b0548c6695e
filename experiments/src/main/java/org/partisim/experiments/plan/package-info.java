/**
 * Searches for the cheapest cluster, the highest rate or the partition counts that meet a
 * scenario's goals. It judges by simulation alone, and omits nothing but points that provably fail.
 * Read {@code CheapestSearch} first.
 */
@NullMarked
package org.partisim.experiments.plan;

import org.jspecify.annotations.NullMarked;
