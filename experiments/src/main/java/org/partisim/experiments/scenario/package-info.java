/**
 * Reads scenario files, profiles and traffic tables into validated records. It runs nothing. Read
 * {@code Study} first. Each part of the format has a {@code Section} class, whose keys drive
 * reading, defaults, the resolved scenario and the JSON Schema.
 */
@NullMarked
package org.partisim.experiments.scenario;

import org.jspecify.annotations.NullMarked;
