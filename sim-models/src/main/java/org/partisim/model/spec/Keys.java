package org.partisim.model.spec;

/**
 * The keys of a producer's records.
 *
 * @param count how many distinct keys; 0 for none, {@link Long#MAX_VALUE} for all different
 * @param zipf the exponent of their popularity; 0 is uniform
 */
public record Keys(long count, double zipf) {
  public static final Keys NONE = new Keys(0, 0);
  public static final Keys RANDOM = new Keys(Long.MAX_VALUE, 0);

  public boolean present() {
    return count > 0;
  }
}
