/** The way in to the simulator: {@code Simulator.run(scenario)} wires a cluster and runs it. */
@NullMarked
package org.partisim.model;

import org.jspecify.annotations.NullMarked;
