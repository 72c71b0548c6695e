/**
 * The result folder: its columns, its CSV files, and the care that keeps it whole and other
 * people's files safe. It runs nothing and draws nothing. Read {@code ResultFolder} first.
 */
@NullMarked
package org.partisim.experiments.results;

import org.jspecify.annotations.NullMarked;
