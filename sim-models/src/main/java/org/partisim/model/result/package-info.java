/** What a run found, as plain values. Read {@code RunResult} first. */
@NullMarked
package org.partisim.model.result;

import org.jspecify.annotations.NullMarked;
