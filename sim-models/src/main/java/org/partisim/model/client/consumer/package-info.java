/**
 * A consumer process: its poll loop, its fetching, its commits and its side of the group protocols.
 * Read {@code ConsumerProcess} first.
 */
@NullMarked
package org.partisim.model.client.consumer;

import org.jspecify.annotations.NullMarked;
