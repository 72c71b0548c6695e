/**
 * Figures, apart from rules: what a machine offers and what Kafka's work costs on it. The values
 * live in data files beside these classes, each with its unit and origin. Read {@code Hardware}
 * first; {@code Preset} reads the table of machines.
 */
@NullMarked
package org.partisim.model.profile;

import org.jspecify.annotations.NullMarked;
