/**
 * What to simulate, as immutable records, and Kafka's settings with their defaults by version.
 * Nothing here behaves. Read {@code Scenario} first.
 */
@NullMarked
package org.partisim.model.spec;

import org.jspecify.annotations.NullMarked;
