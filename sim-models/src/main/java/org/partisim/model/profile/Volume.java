package org.partisim.model.profile;

/**
 * A rented disk as one machine can use it: its limits are the lower of the volume's and the
 * machine's own.
 *
 * @param name the provider's name for this kind of volume
 * @param size in bytes, priced by the GB
 * @param throughput in bytes a second, priced by the MB/s
 * @param iops in operations a second, priced by the operation
 */
public record Volume(String name, Offer size, Offer throughput, Offer iops) {
  /** Providers sell throughput only with one operation a second for every 256 KiB a second. */
  private static final double BYTES_PER_OPERATION = 256 * 1024;

  /**
   * Something of a volume that is paid for by amount.
   *
   * @param included the amount that costs nothing extra
   * @param most the largest amount that can be bought
   * @param price US dollars a month for each unit above the included amount
   */
  public record Offer(double included, double most, double price) {
    private double monthlyPrice(double amount, double unit) {
      return Math.max(0, amount - included) / unit * price;
    }

    private Offer limitedTo(double limit) {
      return new Offer(Math.min(included, limit), Math.min(most, limit), price);
    }
  }

  /** In US dollars. Amounts beyond the limits are priced at the same rates. */
  public double monthlyPrice(double bytes, double bytesPerSecond, double operationsPerSecond) {
    return size.monthlyPrice(bytes, 1e9)
        + throughput.monthlyPrice(bytesPerSecond, 1e6)
        + iops.monthlyPrice(operationsPerSecond, 1);
  }

  /** The IOPS that have to be bought with a throughput, and at least the included ones. */
  public double iopsFor(double bytesPerSecond) {
    double needed = Math.ceil(bytesPerSecond / BYTES_PER_OPERATION);
    return Math.min(iops.most, Math.max(iops.included, needed));
  }

  /** This volume on a machine that can drive no more than these rates. */
  Volume limitedTo(double bytesPerSecond, double operationsPerSecond) {
    return new Volume(
        name, size, throughput.limitedTo(bytesPerSecond), iops.limitedTo(operationsPerSecond));
  }

  /** This volume at the prices that a profile states. */
  Volume pricedAs(Hardware hardware) {
    return new Volume(
        name,
        new Offer(size.included, size.most, hardware.get(Machine.DISK_PRICE)),
        new Offer(
            throughput.included, throughput.most, hardware.get(Machine.DISK_THROUGHPUT_PRICE)),
        new Offer(iops.included, iops.most, hardware.get(Machine.DISK_IOPS_PRICE)));
  }
}
