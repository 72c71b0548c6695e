package org.partisim.model.probe;

import java.util.List;
import org.partisim.model.metadata.Topic;
import org.partisim.model.workload.MovedKey;

/**
 * The moment at which one producer began to hash keys over more partitions.
 *
 * @param topic the first of the topics that it writes to; the others fare alike
 * @param recordsPerSecond what it sends to each of them
 */
public record Remap(long atNanos, Topic topic, double recordsPerSecond, List<MovedKey> keys) {}
