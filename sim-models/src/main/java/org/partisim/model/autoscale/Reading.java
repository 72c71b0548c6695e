package org.partisim.model.autoscale;

import it.unimi.dsi.fastutil.longs.LongList;

/**
 * What a scaler sees.
 *
 * @param size the consumers, partitions per topic or brokers, those still starting included
 * @param lags by partition, the high watermark less the offset; empty for a cluster
 * @param offsets by partition, a group's committed offset, as KEDA sees it; for a topic, what the
 *     group furthest behind has polled
 * @param busy since the last reading, the mean number of busy consumers, or of brokers' worth of
 *     busy cores; for a topic, that of the busiest group, per topic
 */
public record Reading(long nowNanos, int size, LongList lags, LongList offsets, double busy) {
  public int partitions() {
    return lags.size();
  }

  public long lag() {
    return lags.longStream().sum();
  }
}
