/**
 * Numbers, sentences and tables as people read them, the same in every locale. It knows nothing of
 * scenarios or result files. Read {@code Numbers} first.
 */
@NullMarked
package org.partisim.experiments.text;

import org.jspecify.annotations.NullMarked;
