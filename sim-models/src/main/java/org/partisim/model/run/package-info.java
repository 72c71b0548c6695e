/**
 * Turns the parts' running totals into a result: rates over windows, the time series and the
 * bottleneck. Read {@code Recorder} first.
 */
@NullMarked
package org.partisim.model.run;

import org.jspecify.annotations.NullMarked;
