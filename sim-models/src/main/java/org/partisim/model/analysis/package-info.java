/**
 * The instruments of a run. They may look at anything, and nothing simulated reads them. Read
 * {@code Analysis} first.
 */
@NullMarked
package org.partisim.model.analysis;

import org.jspecify.annotations.NullMarked;
