package org.partisim.experiments.scenario;

import java.util.List;
import org.partisim.model.spec.Scenario;

/**
 * One combination of a sweep's values.
 *
 * @param values one for each of the swept {@code paths}, as written
 */
public record Point(int index, List<String> paths, List<String> values, Scenario scenario) {}
