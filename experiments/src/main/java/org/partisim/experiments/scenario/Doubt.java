package org.partisim.experiments.scenario;

/**
 * Something that a traffic table leaves open. Scenarios of format 1 had an answer for it, which
 * they keep; see {@link FormatVersion#tolerates}.
 *
 * @param problem names the column, and says what is open
 * @param reading the answer of format 1
 * @param key the key of {@code rate} that settles it, with an example
 * @param contradicted whether the table hints at another reading than that of format 1
 */
public record Doubt(String problem, String reading, String key, boolean contradicted) {}
