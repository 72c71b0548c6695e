/**
 * The instruments of a run. They may look at anything, and nothing simulated reads them. Read
 * {@code Analysis} first. {@code FastForward} uses them to skip steady stretches.
 */
@NullMarked
package org.partisim.model.analysis;

import org.jspecify.annotations.NullMarked;
