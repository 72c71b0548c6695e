/**
 * Runs a study's points and replications, on local threads or elsewhere, and picks up where an
 * interrupted sweep stopped. It chooses no points. Read {@code SweepRunner} first.
 */
@NullMarked
package org.partisim.experiments.sweep;

import org.jspecify.annotations.NullMarked;
