/**
 * Who gets which partition: Kafka's assignors, as pure functions of a group's members, topics and
 * present owners. Rack-aware assignment is omitted. Read {@code Assignor} first.
 */
@NullMarked
package org.partisim.model.assignment;

import org.jspecify.annotations.NullMarked;
