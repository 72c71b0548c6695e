/**
 * The command line: a class per command, which reads its options, calls the package that does the
 * work and prints. Read {@code Main} first.
 */
@NullMarked
package org.partisim.experiments.cli;

import org.jspecify.annotations.NullMarked;
