/**
 * A consumer's fetching and buffering, apart from its group and its poll loop. Read {@code Fetcher}
 * first.
 */
@NullMarked
package org.partisim.model.fetch;

import org.jspecify.annotations.NullMarked;
