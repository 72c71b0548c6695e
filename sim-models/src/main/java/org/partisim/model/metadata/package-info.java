/**
 * Topics, partitions and the one shared history of their changes. A node's view of the cluster is a
 * position in that history. Read {@code History} first.
 */
@NullMarked
package org.partisim.model.metadata;

import org.jspecify.annotations.NullMarked;
