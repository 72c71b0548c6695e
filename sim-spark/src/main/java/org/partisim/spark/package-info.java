/**
 * Runs a sweep's simulations as Spark tasks. The driver keeps the result folder; workers need only
 * Spark. Nothing else in Partisim sees Spark. Read {@code SparkExecutor} first.
 */
@NullMarked
package org.partisim.spark;

import org.jspecify.annotations.NullMarked;
