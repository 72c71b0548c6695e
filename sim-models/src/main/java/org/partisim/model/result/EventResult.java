package org.partisim.model.result;

import java.util.Map;

/**
 * What one event caused.
 *
 * @param action as spelt in scenarios
 * @param subject what it hit, with {@code broker} and {@code controller} resolved to a node
 * @param metrics those of {@link Metric.Kind#EVENT} that apply and had finished
 */
public record EventResult(
    String name, double atSeconds, String action, String subject, Map<Metric, Double> metrics) {}
