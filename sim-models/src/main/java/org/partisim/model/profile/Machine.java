package org.partisim.model.profile;

/** What a machine offers. */
public enum Machine implements Figure {
  CORES(Quantity.NUMBER, "Cores or virtual CPUs."),
  CPU_SPEED(Quantity.NUMBER, "Speed of one core; every CPU cost is divided by it."),
  MEMORY(Quantity.BYTES, "Memory, for heap and page cache."),
  HEAP(Quantity.BYTES, "A broker's heap. 0 is 6 GiB, or a quarter of the memory if that is less."),
  NETWORK(Quantity.BYTE_RATE, "Sustained network rate, in each direction."),
  NETWORK_BURST(
      Quantity.BYTE_RATE,
      "Network rate for short periods, or 0. It spends only what it has saved in the run."),
  ROUND_TRIP(Quantity.TIME, "Round trip to a machine in the same zone."),
  CROSS_ZONE_ROUND_TRIP(Quantity.TIME, "Round trip to another zone."),
  DISK_WRITE(Quantity.BYTE_RATE, "Sustained write rate."),
  DISK_READ(Quantity.BYTE_RATE, "Sustained read rate."),
  DISK_BURST(
      Quantity.BYTE_RATE, "Disk rate for short periods, or 0. Runs use the sustained rates."),
  DISK_IOPS(Quantity.NUMBER, "Disk operations per second."),
  DISK_SIZE(
      Quantity.BYTES,
      "Space for logs. Where the disk is rented, the default is `auto`, which sizes it for the load."),
  FSYNC(Quantity.TIME, "One small fsync on an idle disk."),
  MAX_SOCKET_BUFFER(
      Quantity.BYTES,
      "The most that a stated socket buffer gets (net.core.rmem_max and wmem_max)."),
  MAX_MAP_COUNT(Quantity.NUMBER, "Memory maps per process (vm.max_map_count)."),
  MAX_OPEN_FILES(Quantity.NUMBER, "Open files per process."),
  PRICE(Quantity.NUMBER, "US dollars a month for the machine, without rented disk."),
  DISK_PRICE(
      Quantity.NUMBER,
      "US dollars a month per GB of disk-size; 0 if the disk comes with the machine."),
  DISK_THROUGHPUT_PRICE(
      Quantity.NUMBER, "US dollars a month per MB/s beyond what a volume includes."),
  DISK_IOPS_PRICE(Quantity.NUMBER, "US dollars a month per IOPS beyond what a volume includes."),
  CROSS_ZONE_PRICE(Quantity.NUMBER, "US dollars per GiB sent to another zone."),
  REMOTE_LATENCY(Quantity.TIME, "The wait for the first byte of a read from remote storage."),
  REMOTE_STREAM(
      Quantity.BYTE_RATE, "The rate of one upload to remote storage, or one read from it."),
  REMOTE_PRICE(Quantity.NUMBER, "US dollars a month per GiB in remote storage.");

  private final Quantity quantity;
  private final String meaning;

  Machine(Quantity quantity, String meaning) {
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
