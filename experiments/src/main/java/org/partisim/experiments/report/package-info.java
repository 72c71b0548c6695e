/**
 * Explains a result folder: the terminal answer, report.html and the chart image. All three are
 * made from the folder's CSV files and the study, and nothing is simulated here. Read {@code
 * Results} first, then {@code Findings}.
 */
@NullMarked
package org.partisim.experiments.report;

import org.jspecify.annotations.NullMarked;
