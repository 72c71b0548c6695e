/**
 * Autoscalers that add and remove consumers, brokers and partitions. A policy sees only periodic
 * readings, as real ones do; the metrics pipeline's own delay is omitted. Read {@code Policy}
 * first.
 */
@NullMarked
package org.partisim.model.autoscale;

import org.jspecify.annotations.NullMarked;
