package org.partisim.model.result;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The cluster over one step of time, ending at {@code seconds}.
 *
 * @param leadersByBroker partitions led by each broker, in broker order
 */
public record TimeStep(double seconds, Map<Series, Double> values, List<Integer> leadersByBroker) {
  /** The columns of the time series. A column's name is its constant's. */
  public enum Series {
    OFFERED_RECORDS_PER_S,
    PRODUCED_RECORDS_PER_S,
    CONSUMED_RECORDS_PER_S,
    PRODUCE_LATENCY_MEAN_MS,
    PRODUCE_LATENCY_P99_MS,
    PRODUCE_LATENCY_MAX_MS,
    END_TO_END_LATENCY_MEAN_MS,
    END_TO_END_LATENCY_P99_MS,
    PRODUCER_BACKLOG_RECORDS,
    LAG_RECORDS,
    BROKER_CPU_UTILISATION,
    UNDER_REPLICATED_PARTITIONS,
    OFFLINE_PARTITIONS,
    BROKERS,
    PARTITIONS,
    CONSUMERS,
    PARTITIONS_PER_CONSUMER_MIN,
    PARTITIONS_PER_CONSUMER_MAX;

    public String column() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
