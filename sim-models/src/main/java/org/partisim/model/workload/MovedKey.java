package org.partisim.model.workload;

/**
 * A sampled key that hashes to another partition after the count has grown.
 *
 * @param share of all records, for this key
 * @param standsFor of all records, for the keys that it stands for in the sample
 */
public record MovedKey(int from, int to, double share, double standsFor) {}
