package org.partisim.model.protocol;

import org.jspecify.annotations.Nullable;
import org.partisim.model.infra.Request;
import org.partisim.model.storage.Transaction;

/** A produce request: at most one batch for each partition. */
public abstract class ProduceRequest extends Request {

  /**
   * What all requests of one producer have in common.
   *
   * @param batchNanos what a broker spends on codecs for each batch, to validate or recompress it
   * @param recordNanos the same for each record
   */
  public record Header(
      int acks, boolean idempotent, double batchNanos, double recordNanos, ClientQuota quota) {}

  /**
   * The transaction that a request's batches belong to.
   *
   * @param addedByLeaders whether the producer leaves it to them to tell the coordinator of new
   *     partitions
   */
  public record Transactional(
      Transaction transaction, TransactionPort coordinator, boolean addedByLeaders) {}

  public final Header header;
  public final Batch[] batches;
  public final long records;
  public @Nullable Transactional transactional;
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
