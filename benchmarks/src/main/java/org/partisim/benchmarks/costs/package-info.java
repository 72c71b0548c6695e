/**
 * Times Kafka's own classes, to find the CPU costs that the model charges.
 *
 * <p>Each {@code Rig} drives a part of Kafka step by step on one thread, at several sizes, and says
 * how much work of each kind every step did. {@code Samples} fits a cost to each kind. JMH supplies
 * the forks, the warm-up and the statistics. Read {@code Cost} first, then {@code CostBenchmark}.
 */
@NullMarked
package org.partisim.benchmarks.costs;

import org.jspecify.annotations.NullMarked;
