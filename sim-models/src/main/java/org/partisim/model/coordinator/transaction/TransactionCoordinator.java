package org.partisim.model.coordinator.transaction;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.MILLISECOND;

import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Simulation;
import org.partisim.core.Timer;
import org.partisim.model.coordinator.CoordinatorShard;
import org.partisim.model.coordinator.Coordinators;
import org.partisim.model.metadata.History;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.RequestSender;
import org.partisim.model.protocol.RequestSender.Answer;
import org.partisim.model.protocol.TransactionPort;
import org.partisim.model.spec.Setting;
import org.partisim.model.storage.Transaction;

/** The coordinator of one {@code transactional.id}. It stores one change of state at a time. */
public final class TransactionCoordinator implements TransactionPort {
  /** The pause before a marker or a change of state that failed is tried again. */
  private static final long RETRY_NANOS = 100 * MILLISECOND;

  private final Coordinators coordinators;
  private final Simulation simulation;
  private final CoordinatorShard shard;
  private final long timeoutNanos;
  private final long checkIntervalNanos;
  private final long checkPhaseNanos;
  private final Timer timeout = new Timer(this::abortOverdue);

  /** Those of the current transaction; once it is decided, those that still lack a marker. */
  private final IntSet partitions = new IntLinkedOpenHashSet();

  private @Nullable Transaction current;
  private boolean storing;

  public TransactionCoordinator(
      Coordinators coordinators, String transactionalId, long timeoutNanos) {
    this.coordinators = coordinators;
    this.timeoutNanos = timeoutNanos;
    simulation = coordinators.context().simulation();
    shard = coordinators.place(History.TRANSACTION_TOPIC, transactionalId, 0);
    shard.onMoves(this::writeMarkers, () -> storing = false);
    checkIntervalNanos =
        coordinators.context().cluster().settings().nanos(Setting.TRANSACTION_CLEANUP_INTERVAL_MS);
    checkPhaseNanos =
        simulation.random("timeouts of " + transactionalId).nextLong(checkIntervalNanos);
  }

  @Override
  public int statePartition() {
    return shard.partition();
  }

  /**
   * Passes on only a request that has come to the right broker about a transaction that can change
   * now.
   */
  private RequestSender.Handler ifFree(
      Transaction transaction, Consumer<Consumer<Answer>> handler) {
    return (server, reply) -> {
      if (!shard.serves(server)) {
        reply.accept(Answer.UNAVAILABLE);
      } else if (!transaction.isOpen()) {
        reply.accept(Answer.FENCED);
      } else if (storing || (current != null && current != transaction)) {
        reply.accept(Answer.CONCURRENT);
      } else {
        handler.accept(reply);
      }
    };
  }

  @Override
  public RequestSender.Handler addPartitions(Transaction transaction, IntList added) {
    return ifFree(
        transaction,
        reply -> {
          if (partitions.containsAll(added)) {
            reply.accept(Answer.OK);
          } else {
            store(() -> add(transaction, added), reply);
          }
        });
  }

  private void add(Transaction transaction, IntList added) {
    if (current == null) {
      current = transaction;
      long due = simulation.now() + timeoutNanos;
      simulation.at(due + Math.floorMod(checkPhaseNanos - due, checkIntervalNanos), timeout);
    }
    partitions.addAll(added);
  }

  @Override
  public RequestSender.Handler verify(Transaction transaction) {
    return (server, reply) ->
        reply.accept(
            shard.serves(server) && current == transaction ? Answer.OK : Answer.UNAVAILABLE);
  }

  @Override
  public RequestSender.Handler end(Transaction transaction, boolean commit) {
    return ifFree(transaction, reply -> decide(transaction, commit, reply));
  }

  private void decide(Transaction transaction, boolean commit, Consumer<Answer> reply) {
    store(
        () -> {
          simulation.cancel(timeout);
          current = transaction;
          transaction.decide(commit);
          writeMarkers();
        },
        reply);
  }

  private void abortOverdue() {
    simulation.after(checkIntervalNanos, timeout);
    if (shard.serves(shard.broker()) && !storing) {
      decide(requireNonNull(current), false, answer -> {});
    }
  }

  /** Makes a change once the transaction log has it. */
  private void store(Runnable change, Consumer<Answer> reply) {
    int epoch = shard.epoch();
    storing = true;
    shard.append(
        1,
        stored -> {
          storing &= shard.epoch() != epoch;
          if (stored) {
            change.run();
          }
          reply.accept(stored ? Answer.OK : Answer.UNAVAILABLE);
        });
  }

  /** A coordinator that takes over goes on with the markers that the last one had not finished. */
  private void writeMarkers() {
    Transaction transaction = current;
    if (transaction == null || transaction.isOpen()) {
      return;
    }
    if (partitions.isEmpty()) {
      complete(transaction);
    }
    for (int partition : partitions.toIntArray()) {
      writeMarker(transaction, partition);
    }
  }

  private void writeMarker(Transaction transaction, int partition) {
    BrokerProcess from = shard.broker();
    int epoch = shard.epoch();
    coordinators
        .sender(History.TRANSACTION_TOPIC, from)
        .send(
            coordinators.context().history().leaderAt(partition, from.servedPosition()),
            (leader, reply) ->
                leader.appendMarker(
                    partition,
                    transaction,
                    written -> reply.accept(written ? Answer.OK : Answer.UNAVAILABLE)),
            answer -> {
              if (shard.epoch() != epoch) {
                return;
              }
              if (answer != Answer.OK) {
                retry(() -> writeMarker(transaction, partition));
              } else if (partitions.remove(partition) && partitions.isEmpty()) {
                complete(transaction);
              }
            });
  }

  private void complete(Transaction transaction) {
    int epoch = shard.epoch();
    store(
        () -> {
          current = null;
          transaction.complete();
        },
        answer -> {
          if (answer != Answer.OK && shard.epoch() == epoch) {
            retry(() -> complete(transaction));
          }
        });
  }

  private void retry(Runnable action) {
    int epoch = shard.epoch();
    shard
        .broker()
        .node()
        .after(
            RETRY_NANOS,
            () -> {
              if (shard.epoch() == epoch) {
                action.run();
              }
            });
  }
}
