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

/** The broker that a coordinator runs on for now: its CPU, its log and its way to answer. */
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
  private Runnable onLoaded = () -> {};
  private Runnable onUnloaded = () -> {};

  /** Each write waits {@code lingerNanos} for others. */
  CoordinatorShard(CoordinatorContext context, int partition, long lingerNanos) {
    this.context = context;
    this.partition = partition;
    broker = context.brokers().get(Math.max(0, context.history().latest(partition).leader()));
    this.lingerNanos = lingerNanos;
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

  /** Says what a coordinator does when it moves to a broker, and when it has none. */
  public void onMoves(Runnable onLoaded, Runnable onUnloaded) {
    this.onLoaded = onLoaded;
    this.onUnloaded = onUnloaded;
  }

  /** Has the broker answer only once it has replayed records for so long. */
  public void replay(long loadNanos) {
    readyAt = broker.handle(0, loadNanos);
  }

  void load(BrokerProcess leader) {
    if (!isAt(leader)) {
      unload(broker);
      broker = leader;
      active = true;
      onLoaded.run();
    }
  }

  void unload(BrokerProcess from) {
    if (isAt(from)) {
      active = false;
      coordinatorEpoch++;
      onUnloaded.run();
    }
  }

  /** Changes whenever the coordinator leaves a broker. */
  public int epoch() {
    return coordinatorEpoch;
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
    append(
        records,
        stored ->
            answer(
                writer,
                call,
                stored && call.isAwaited() ? written.get() : Status.NOT_COORDINATOR,
                workNanos));
  }

  /**
   * Writes to its partition. {@code stored} learns whether the ISR got the records while it was
   * still here.
   */
  public void append(int records, Consumer<Boolean> stored) {
    BrokerProcess writer = broker;
    int writtenIn = coordinatorEpoch;
    Consumer<Boolean> done =
        replicated -> stored.accept(replicated && coordinatorEpoch == writtenIn);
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
