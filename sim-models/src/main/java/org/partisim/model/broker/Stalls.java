package org.partisim.model.broker;

/**
 * One kind of stall that keeps coming back on a broker, and that a short sample may miss.
 *
 * @param perNano how often it is expected, at the load so far
 * @param nanos how long one is expected to last
 */
public record Stalls(double perNano, double nanos) {}
