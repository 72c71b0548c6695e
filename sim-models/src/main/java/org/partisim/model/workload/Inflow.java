package org.partisim.model.workload;

/** What each topic of one entry takes over days, as stored. */
public final class Inflow {
  /** A record of a topic that nothing writes to in the run is taken to be this large. */
  public static final double UNKNOWN_RECORD_BYTES = 1024;

  private final int partitions;
  private double[] bytesPerSecond = {};
  private double totalBytes;
  private double totalRecords;

  Inflow(int partitions) {
    this.partitions = partitions;
  }

  void add(Spread spread, double recordsPerSecond, double recordBytes) {
    if (bytesPerSecond.length == 0) {
      bytesPerSecond = new double[partitions];
    }
    for (int index = 0; index < partitions; index++) {
      bytesPerSecond[index] += recordsPerSecond * recordBytes * spread.share(index);
    }
    totalBytes += recordsPerSecond * recordBytes;
    totalRecords += recordsPerSecond;
  }

  /** For the partition with Kafka's number {@code index}; 0 for one that it does not know. */
  public double bytesPerSecond(int index) {
    return index < bytesPerSecond.length ? bytesPerSecond[index] : 0;
  }

  /** For all partitions of one topic. */
  public double bytesPerSecond() {
    return totalBytes;
  }

  public double recordBytes() {
    return totalRecords == 0 ? UNKNOWN_RECORD_BYTES : totalBytes / totalRecords;
  }
}
