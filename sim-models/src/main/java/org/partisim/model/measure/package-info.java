/**
 * The instruments of a run. They may look at anything, and nothing simulated reads them. Read
 * {@code Part} first.
 */
@NullMarked
package org.partisim.model.measure;

import org.jspecify.annotations.NullMarked;
