package org.partisim.model.protocol;

import org.partisim.model.infra.Request;

/** A produce request: at most one batch for each partition. */
public abstract class ProduceRequest extends Request {

  /**
   * What all requests of one producer have in common.
   *
   * @param batchNanos what a broker spends on codecs for each batch, to validate or recompress it
   * @param recordNanos the same for each record
   */
  public record Header(int acks, boolean idempotent, double batchNanos, double recordNanos) {}

  public final Header header;
  public final Batch[] batches;
  public final long records;
  private final DataPort broker;

  protected ProduceRequest(DataPort broker, Header header, Batch[] batches) {
    this.broker = broker;
    this.header = header;
    this.batches = batches;
    long total = 0;
    for (Batch batch : batches) {
      total += batch.records;
    }
    records = total;
  }

  @Override
  protected final void onArrival() {
    broker.receive(this);
  }

  @Override
  protected final void onWake() {
    broker.append(this);
  }
}
