package org.partisim.model.result;

import java.util.Map;

/**
 * The metrics that apply to one topic or group entry, over the same spans as in {@link RunResult}.
 */
public record EntryResult(
    String name,
    Map<Metric, Double> metrics,
    Map<Metric, Double> steady,
    Map<Metric, Double> settled) {}
