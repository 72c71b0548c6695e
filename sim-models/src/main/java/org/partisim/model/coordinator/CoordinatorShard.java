package org.partisim.model.coordinator;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.partisim.model.infra.Call;
import org.partisim.model.profile.GroupCost;
import org.partisim.model.protocol.BrokerProcess;
import org.partisim.model.protocol.GroupPort;
import org.partisim.model.protocol.GroupResponse;
import org.partisim.model.protocol.GroupResponse.Status;
import org.partisim.model.spec.RecordFormat;
import org.partisim.model.spec.Setting;

/**
 * The broker that a group's coordinator runs on for now: its CPU, its log and its way to answer.
 */
public final class CoordinatorShard {
  /** A stored offset with its key, or a partition of a stored assignment, in bytes. */
  private static final int RECORD_BYTES = 50;

  private final CoordinatorContext context;
  private final int partition;
  private final double requestNanos;
  private final long lingerNanos;
  private BrokerProcess broker;
  private boolean active = true;
  private int coordinatorEpoch;
  private long readyAt;

  public CoordinatorShard(CoordinatorContext context, int partition) {
    this.context = context;
    this.partition = partition;
    broker = context.brokers().get(context.history().latest(partition).leader());
    lingerNanos = context.cluster().settings().nanos(Setting.GROUP_APPEND_LINGER_MS);
    requestNanos = context.cluster().hardware().cpuNanos(GroupCost.GROUP_REQUEST);
  }

  public int partition() {
    return partition;
  }

  public BrokerProcess broker() {
    return broker;
  }

  public boolean isAt(BrokerProcess asked) {
    return active && asked.id() == broker.id();
  }

  public boolean serves(BrokerProcess asked) {
    return isAt(asked) && context.now() >= readyAt;
  }

  /** Moves to a broker, which answers once it has replayed the group's records. */
  public void load(BrokerProcess leader, long loadNanos) {
    broker = leader;
    active = true;
    readyAt = leader.handle(0, loadNanos);
  }

  public void unload() {
    active = false;
    coordinatorEpoch++;
  }

  /** Answers after the work of one request. */
  public void answer(Call<GroupResponse> call, GroupResponse response) {
    answer(broker, call, response, 0);
  }

  public void answer(
      BrokerProcess from, Call<GroupResponse> call, GroupResponse response, long workNanos) {
    if (from.node().isRunning() && call.isAwaited()) {
      long doneAt = from.handle(call.requestBytes(), (long) requestNanos + workNanos);
      call.answer(response, doneAt, GroupPort.bytes(response.partitions()));
    }
  }

  /**
   * Writes to the offsets topic, and answers a call once the ISR has the records. If that fails the
   * call is sent to look for the coordinator again.
   */
  public void write(
      int records, long workNanos, Call<GroupResponse> call, Supplier<GroupResponse> written) {
    BrokerProcess writer = broker;
    int writtenIn = coordinatorEpoch;
    Consumer<Boolean> done =
        replicated -> {
          boolean holds = replicated && coordinatorEpoch == writtenIn && call.isAwaited();
          answer(writer, call, holds ? written.get() : Status.NOT_COORDINATOR, workNanos);
        };
    if (context.coarse()) {
      // Coarse fetches would stretch a wait of milliseconds to seconds, and with it every
      // rebalance.
      done.accept(true);
    } else {
      int count = Math.max(1, records);
      Runnable append =
          () ->
              writer.appendLocally(
                  partition, count, RecordFormat.BATCH_HEADER + count * RECORD_BYTES, done);
      if (lingerNanos > 0) {
        writer.node().after(lingerNanos, append);
      } else {
        append.run();
      }
    }
  }
}
