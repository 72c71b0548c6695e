package org.partisim.model.capacity;

import org.partisim.model.result.ResourceId;

/**
 * What a load asks of one resource, as a share of what the resource can do.
 *
 * @param load the estimate, which leans high
 * @param least what it asks for certain, whatever batching and balancing achieve
 */
public record Demand(ResourceId resource, double load, double least) {}
