package org.partisim.model.broker;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.Consumer;
import org.partisim.model.infra.Socket;
import org.partisim.model.protocol.Batch;
import org.partisim.model.protocol.ProduceRequest;
import org.partisim.model.protocol.RequestSender;
import org.partisim.model.protocol.TransactionPort;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/**
 * Asks the coordinator about the partitions that a transaction has not yet written to here
 * (AddPartitionsToTxnManager). The whole produce request waits for the answer.
 */
final class TransactionVerifier {
  private final Broker broker;
  private final RequestSender sender;
  private final boolean verifies;
  private final long backoffNanos;
  private final long patienceNanos;

  TransactionVerifier(Broker broker) {
    this.broker = broker;
    Settings settings = broker.settings;
    sender =
        new RequestSender(
            broker.context.network(),
            broker.node(),
            broker.context.processes(),
            Socket.withTimeout(settings.nanos(Setting.REQUEST_TIMEOUT_MS)));
    verifies =
        broker.context.has(Feature.TRANSACTION_VERIFICATION)
            && settings.flag(Setting.TRANSACTION_VERIFICATION);
    backoffNanos = settings.nanos(Setting.ADD_PARTITIONS_BACKOFF_MS);
    patienceNanos = settings.nanos(Setting.ADD_PARTITIONS_BACKOFF_MAX_MS);
  }

  /** Whether a leader must hear from the coordinator before it takes a batch of a transaction. */
  boolean needsAnswer(Replica leader, ProduceRequest.Transactional of) {
    return (of.addedByLeaders() || verifies)
        && !leader.log.hasRecordsOf(of.transaction(), leader.end);
  }

  /**
   * Gives {@code then} the partitions that the coordinator has confirmed, at once if none is new.
   */
  void verify(ProduceRequest request, ProduceRequest.Transactional of, Consumer<IntList> then) {
    IntList partitions = new IntArrayList();
    for (Batch batch : request.batches) {
      Replica replica = broker.replicas.open(batch.partition);
      if (replica != null && replica.isLeader() && needsAnswer(replica, of)) {
        partitions.add(batch.partition);
      }
    }
    if (partitions.isEmpty()) {
      then.accept(partitions);
    } else {
      ask(of, partitions, of.addedByLeaders() ? broker.context.now() + patienceNanos : 0, then);
    }
  }

  private void ask(
      ProduceRequest.Transactional of,
      IntList partitions,
      long retryUntil,
      Consumer<IntList> then) {
    TransactionPort coordinator = of.coordinator();
    sender.send(
        broker.context.history().leaderAt(coordinator.statePartition(), broker.servedPosition()),
        of.addedByLeaders()
            ? coordinator.addPartitions(of.transaction(), partitions)
            : coordinator.verify(of.transaction()),
        answer -> {
          if (answer == RequestSender.Answer.CONCURRENT && broker.context.now() < retryUntil) {
            broker.node().after(backoffNanos, () -> ask(of, partitions, retryUntil, then));
          } else {
            then.accept(answer == RequestSender.Answer.OK ? partitions : IntList.of());
          }
        });
  }
}
