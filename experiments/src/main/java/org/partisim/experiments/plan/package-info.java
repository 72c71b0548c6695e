/**
 * Searches for the cheapest cluster, the highest rate or the partition counts that pass. Each
 * design is first held against arithmetic, and simulated only as much as its verdict needs. Read
 * {@code Planner} first, and then {@code Judge}.
 */
@NullMarked
package org.partisim.experiments.plan;

import org.jspecify.annotations.NullMarked;
