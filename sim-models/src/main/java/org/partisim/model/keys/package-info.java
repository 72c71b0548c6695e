/**
 * Which partition a key goes to, and how a set of keys spreads over partitions. Read {@code
 * KeyHash} first.
 */
@NullMarked
package org.partisim.model.keys;

import org.jspecify.annotations.NullMarked;
