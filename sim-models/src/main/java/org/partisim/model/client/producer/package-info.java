/**
 * Producers. An event is a pass of the sender or a response, never a record: the records sent since
 * the last pass are drawn in bulk when the sender looks. It omits transactions and custom
 * partitioners. Read {@code Producer} first, then {@code Application}.
 */
@NullMarked
package org.partisim.model.client.producer;

import org.jspecify.annotations.NullMarked;
