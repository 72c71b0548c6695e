/**
 * Measurements from real clusters, and how far the simulator is from them. It fits nothing. Read
 * {@code ReferenceCase} first, then {@code FigureKind}. Other packages ask {@code ExpectedError}.
 */
@NullMarked
package org.partisim.experiments.validation;

import org.jspecify.annotations.NullMarked;
