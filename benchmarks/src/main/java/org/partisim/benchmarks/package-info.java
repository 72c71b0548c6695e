/**
 * Timings: the kernel beside other engines and Kafka's own classes under JMH, and whole scenarios
 * through the command line. Nothing here is shipped. Read {@code Compare} first.
 */
@NullMarked
package org.partisim.benchmarks;

import org.jspecify.annotations.NullMarked;
