package org.partisim.model.result;

/** One change made by an autoscaler to the size of {@code subject}, such as "group billing". */
public record ScalingAction(double atSeconds, String subject, int from, int to, String reason) {}
