package org.partisim.model.result;

/** What a {@link Metric} is measured in. */
public enum Unit {
  RECORDS_PER_SECOND("records/s"),
  MEGABYTES_PER_SECOND("MB/s"),
  MILLISECONDS("ms"),
  BYTES("bytes"),
  REQUESTS_PER_SECOND("requests/s"),
  CORES("cores"),
  /** From 0 to 1, and shown as a percentage. */
  SHARE("%"),
  GIGABYTES("GB"),
  HOURS("h"),
  MEGABYTES("MB"),
  COUNT(""),
  PARTITION_SECONDS("partition-s"),
  RECORDS("records"),
  SECONDS("s"),
  DOLLARS("USD");

  private final String symbol;

  Unit(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }
}
