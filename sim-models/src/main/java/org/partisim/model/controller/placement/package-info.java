/**
 * Which brokers get a partition's replicas: Kafka's two placers, and a planner for reassignments.
 * None looks at traffic. Read {@code Placers} first.
 */
@NullMarked
package org.partisim.model.controller.placement;

import org.jspecify.annotations.NullMarked;
