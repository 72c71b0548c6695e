package org.partisim.model.protocol;

import it.unimi.dsi.fastutil.ints.IntList;
import org.partisim.model.storage.Transaction;

/** Where the requests about one producer's transactions arrive, on whichever broker. */
public interface TransactionPort {
  /** Makes the coordinator of a {@code transactional.id}. */
  interface Factory {
    TransactionPort create(String transactionalId, long timeoutNanos);
  }

  /** The partition of the transaction log whose leader coordinates them. */
  int statePartition();

  /** AddPartitionsToTxn, which also begins the transaction at the coordinator. */
  RequestSender.Handler addPartitions(Transaction transaction, IntList partitions);

  /** Asks only whether the transaction is going on. */
  RequestSender.Handler verify(Transaction transaction);

  /** EndTxn. It is answered once the decision is stored, and before the markers are written. */
  RequestSender.Handler end(Transaction transaction, boolean commit);
}
