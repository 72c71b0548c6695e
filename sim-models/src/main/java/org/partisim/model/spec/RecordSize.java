package org.partisim.model.spec;

/**
 * The size of a record's value, as a distribution. The model works with whole batches, so two
 * moments are all it needs.
 */
public record RecordSize(double meanBytes, double deviationBytes) {
  public static RecordSize fixed(double bytes) {
    return new RecordSize(bytes, 0);
  }
}
