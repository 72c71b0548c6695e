/**
 * The group coordinator, which lives on the broker that leads a group's partition of the offsets
 * topic. A group's state is one object that passes between leaders, so a failover loses only the
 * requests in progress. Share groups are omitted. Read {@code Coordinator} first.
 */
@NullMarked
package org.partisim.model.coordinator;

import org.jspecify.annotations.NullMarked;
