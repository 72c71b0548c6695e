/**
 * Measurements from real clusters, and how far the simulator is from them. It fits nothing. Read
 * {@code ReferenceCase} first.
 */
@NullMarked
package org.partisim.experiments.validation;

import org.jspecify.annotations.NullMarked;
