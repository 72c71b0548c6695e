package org.partisim.model.result;

import java.util.Map;
import org.partisim.model.spec.EventSpec;

/**
 * What one event caused.
 *
 * @param subject what it hit, with {@code broker} and {@code controller} resolved to a node
 * @param metrics those of {@link Metric.Kind#EVENT} that apply and had finished
 * @param during the {@link Metric.Kind#RATE} metrics from the event until the next, or until the
 *     cluster has settled
 */
public record EventResult(
    String name,
    double atSeconds,
    EventSpec.Action action,
    String subject,
    Map<Metric, Double> metrics,
    Map<Metric, Double> during) {}
