package org.partisim.model.profile;

/** What a broker holds for its partitions. The values are in {@code footprint-costs.yaml}. */
public enum FootprintCost implements Figure {
  BASE_HEAP(Quantity.BYTES, "Live heap of a broker without partitions."),
  REPLICA_HEAP(Quantity.BYTES, "Heap per replica, with its first segment."),
  SEGMENT_HEAP(Quantity.BYTES, "Heap per further segment."),
  METADATA_HEAP(Quantity.BYTES, "Heap per partition of the cluster, on every broker."),
  BASE_OPEN_FILES(Quantity.NUMBER, "Open files of a broker without partitions or connections."),
  BASE_MEMORY_MAPS(Quantity.NUMBER, "Memory maps of a broker without partitions.");

  private final Quantity quantity;
  private final String meaning;

  FootprintCost(Quantity quantity, String meaning) {
    this.quantity = quantity;
    this.meaning = meaning;
  }

  @Override
  public Quantity quantity() {
    return quantity;
  }

  @Override
  public String meaning() {
    return meaning;
  }
}
