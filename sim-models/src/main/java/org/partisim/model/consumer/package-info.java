/**
 * A consumer process: its poll loop, its commits and its side of the group protocols. Fetching is
 * in the fetch package. Read {@code ConsumerProcess} first.
 */
@NullMarked
package org.partisim.model.consumer;

import org.jspecify.annotations.NullMarked;
