/**
 * The reader's side of a fetch session, which followers and consumers share. Read {@code
 * FetchSessionHandler} first.
 */
@NullMarked
package org.partisim.model.fetch;

import org.jspecify.annotations.NullMarked;
