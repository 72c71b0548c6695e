package org.partisim.model.spec;

import com.google.common.collect.ImmutableMap;
import java.util.Map;

/**
 * The keys of a producer's records.
 *
 * @param count how many distinct keys, beside the hot ones; 0 for none, {@link Long#MAX_VALUE} for
 *     all different
 * @param zipf the exponent of their popularity; 0 is uniform
 * @param hot keys that are known by name, each with its share of the records
 */
public record Keys(long count, double zipf, Map<String, Double> hot) {
  public static final Keys NONE = new Keys(0, 0);
  public static final Keys RANDOM = new Keys(Long.MAX_VALUE, 0);

  public Keys {
    hot = ImmutableMap.copyOf(hot);
  }

  public Keys(long count, double zipf) {
    this(count, zipf, Map.of());
  }

  public boolean present() {
    return count > 0;
  }

  /** Whether some keys are more popular than others. */
  public boolean isSkewed() {
    return zipf > 0 || !hot.isEmpty();
  }
}
