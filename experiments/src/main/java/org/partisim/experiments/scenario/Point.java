package org.partisim.experiments.scenario;

import java.util.List;
import org.partisim.model.spec.Scenario;

/**
 * One combination of a sweep's values.
 *
 * @param values one for each of {@link Study#sweptPaths}, as written
 */
public record Point(int index, List<String> values, Scenario scenario) {}
