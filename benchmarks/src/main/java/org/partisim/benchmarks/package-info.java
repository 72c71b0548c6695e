/**
 * Timings: the kernel beside other engines under JMH, and whole scenarios through the command line.
 * Nothing here is shipped. Read {@code Compare} first.
 */
@NullMarked
package org.partisim.benchmarks;

import org.jspecify.annotations.NullMarked;
