package org.partisim.model.protocol;

import org.partisim.model.infra.Request;

/** A produce request: at most one batch for each partition. */
public abstract class ProduceRequest extends Request {

  public final int acks;
  public final boolean idempotent;
  public final Batch[] batches;
  public final long records;

  /** CPU per byte that the broker spends to decompress the batches for validation. */
  public final double decompressNanosPerByte;

  private final DataPort broker;

  protected ProduceRequest(
      DataPort broker,
      int acks,
      boolean idempotent,
      Batch[] batches,
      double decompressNanosPerByte) {
    this.broker = broker;
    this.acks = acks;
    this.idempotent = idempotent;
    this.batches = batches;
    long total = 0;
    for (Batch batch : batches) {
      total += batch.records;
    }
    records = total;
    this.decompressNanosPerByte = decompressNanosPerByte;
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
