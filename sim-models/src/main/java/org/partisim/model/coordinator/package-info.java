/**
 * Coordinators, which live on the brokers that lead the partitions of Kafka's internal topics. A
 * coordinator's state is one object that passes between leaders, so a failover loses only the
 * requests in progress. Read {@code CoordinatorShard} first.
 */
@NullMarked
package org.partisim.model.coordinator;

import org.jspecify.annotations.NullMarked;
