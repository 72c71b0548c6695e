package org.partisim.model.controller.kraft;

import static org.partisim.core.Time.MILLISECOND;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Timer;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.controller.kraft.LogFetcher.Fetch;
import org.partisim.model.controller.kraft.LogFetcher.Fetched;
import org.partisim.model.infra.Call;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.probe.Cause;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Setting;

/**
 * The quorum's leader for one epoch: it gathers records into batches, syncs them, serves fetches,
 * and commits what a majority holds. What is uncommitted when the epoch ends is dropped; real Raft
 * may keep it, but the next controller decides the same again.
 */
final class LogLeader {
  /** How long an empty fetch waits. */
  private static final long POLL_NANOS = 500 * MILLISECOND;

  /**
   * The records of one controller operation.
   *
   * @param otherRecords those that change no partition
   */
  record Entry(
      List<PartitionState> states,
      @Nullable Registration registration,
      int otherRecords,
      Cause cause,
      Runnable committed) {
    int records() {
      return states.size() + otherRecords;
    }
  }

  private record DelayedFetch(Fetch fetch, Call<Fetched> call) {}

  private final ControllerContext context;
  private final Voter self;
  private final MetadataLog log;
  private final int epoch;
  private final int firstOffset;
  private final long lingerNanos;
  private final long pollNanos;
  private final long contactNanos;
  private final Timer linger = new Timer(this::write);
  private final Timer quorumCheck = new Timer(this::checkQuorum);
  private final int[] stored;
  private final long[] heardAt;
  private final List<List<Entry>> uncommitted = new ArrayList<>();
  private final Set<DelayedFetch> parkedVoters = new LinkedHashSet<>();
  private final Set<DelayedFetch> parkedObservers = new LinkedHashSet<>();
  private List<Entry> gathering = new ArrayList<>();
  private boolean closed;

  LogLeader(ControllerContext context, Voter self, int voters, MetadataLog log) {
    this.context = context;
    this.self = self;
    this.log = log;
    epoch = log.epoch;
    firstOffset = log.end();
    lingerNanos = context.settings().nanos(Setting.QUORUM_APPEND_LINGER_MS);
    long fetchTimeoutNanos = context.settings().nanos(Setting.QUORUM_FETCH_TIMEOUT_MS);
    pollNanos = Math.min(POLL_NANOS, fetchTimeoutNanos / 2);
    contactNanos = fetchTimeoutNanos * 3 / 2;
    stored = new int[voters];
    heardAt = new long[voters];
    if (voters > 1) {
      context.simulation().after(contactNanos, quorumCheck);
    }
  }

  /** Adds an operation. One without records is committed as soon as those before it are. */
  void append(Entry entry) {
    if (entry.records() > 0 || !gathering.isEmpty()) {
      gathering.add(entry);
      if (!linger.isScheduled()) {
        context.simulation().after(lingerNanos, linger);
      }
    } else if (uncommitted.isEmpty()) {
      entry.committed.run();
    } else {
      uncommitted.get(uncommitted.size() - 1).add(entry);
    }
  }

  private int written() {
    return log.end() + uncommitted.size();
  }

  private static long records(List<Entry> batch) {
    return batch.stream().mapToLong(Entry::records).sum();
  }

  private void write() {
    if (log.epoch != epoch) {
      return;
    }
    long syncNanos =
        self.node().host().disk().writeAndSync(records(gathering) * MetadataLog.RECORD_BYTES, 1);
    uncommitted.add(gathering);
    gathering = new ArrayList<>();
    int offset = written();
    answerAll(parkedVoters);
    self.node().after(syncNanos, () -> onStored(self.id(), offset));
  }

  private void onStored(int voter, int offset) {
    stored[voter] = Math.max(stored[voter], offset);
    if (closed || log.epoch != epoch || uncommitted.isEmpty()) {
      return;
    }
    int[] sorted = stored.clone();
    Arrays.sort(sorted);
    int held = sorted[(sorted.length - 1) / 2];
    if (log.end() < held) {
      while (log.end() < held) {
        commit(uncommitted.remove(0));
      }
      // Without the wake-up, brokers hear of the commit when their poll next ends.
      boolean prompt = stored.length == 1 || context.has(Feature.COMMIT_WAKES_FETCHES);
      self.node().after(prompt ? 0 : context.phase(POLL_NANOS), () -> answerAll(parkedObservers));
    }
  }

  private void commit(List<Entry> batch) {
    for (Entry entry : batch) {
      entry.states.forEach(state -> context.commit(state, entry.cause));
      entry.cause.onWrites(entry.otherRecords);
      if (entry.registration != null) {
        log.registrations.put(entry.registration.broker(), entry.registration);
      }
    }
    log.seal(records(batch));
    batch.forEach(entry -> entry.committed.run());
  }

  void onFetch(Fetch fetch, Call<Fetched> call) {
    DelayedFetch request = new DelayedFetch(fetch, call);
    boolean isVoter = fetch.voter() != LogFetcher.OBSERVER;
    if (isVoter) {
      heardAt[fetch.voter()] = context.now();
    }
    if (fetch.epoch() != epoch) {
      answer(request);
    } else if (isVoter) {
      onStored(fetch.voter(), fetch.offset());
      park(request, parkedVoters, written());
      // A little short of the full wait, so that the voters' polls drift apart as real ones do.
      self.node()
          .after(
              pollNanos - context.phase(pollNanos / 10),
              () -> {
                if (parkedVoters.remove(request)) {
                  answer(request);
                }
              });
    } else {
      call.idle();
      park(request, parkedObservers, log.end());
    }
  }

  private void park(DelayedFetch request, Set<DelayedFetch> parked, int available) {
    if (request.fetch.offset() < available) {
      answer(request);
    } else {
      parked.add(request);
    }
  }

  private void answerAll(Set<DelayedFetch> parked) {
    parked.forEach(this::answer);
    parked.clear();
  }

  private void answer(DelayedFetch request) {
    Fetch fetch = request.fetch;
    int from = Math.min(fetch.offset(), log.end());
    int to = log.end();
    long records = log.records(from, to);
    long bytes = log.bytes(from, to);
    boolean isVoter = fetch.voter() != LogFetcher.OBSERVER;
    if (isVoter && log.epoch == epoch) {
      // What a voter kept from an older epoch beyond its commits is truncated.
      int has = fetch.epoch() == epoch ? fetch.offset() : Math.min(fetch.offset(), firstOffset);
      for (int offset = Math.max(has, to); offset < written(); offset++) {
        records += records(uncommitted.get(offset - log.end()));
      }
      to = written();
      bytes = records * MetadataLog.RECORD_BYTES;
    }
    request.call.answer(
        new Fetched(epoch, self, to, records, bytes),
        context.now(),
        LogFetcher.FETCH_BYTES + (isVoter ? bytes : 0));
  }

  private void checkQuorum() {
    heardAt[self.id()] = context.now();
    long inTouch =
        Arrays.stream(heardAt).filter(time -> time > context.now() - contactNanos).count();
    if (inTouch > heardAt.length / 2) {
      context.simulation().after(contactNanos, quorumCheck);
    } else {
      self.resign();
    }
  }

  /** The other voter that was heard from last, or -1. */
  int bestFollower() {
    return IntStream.range(0, heardAt.length)
        .filter(voter -> voter != self.id())
        .reduce((best, voter) -> heardAt[voter] > heardAt[best] ? voter : best)
        .orElse(-1);
  }

  /** Tells those who wait that it no longer leads. */
  void turnAwayFetches() {
    for (DelayedFetch request : Iterables.concat(parkedVoters, parkedObservers)) {
      request.call.answer(Fetched.referral(epoch, null), context.now(), LogFetcher.FETCH_BYTES);
    }
  }

  /** Ends the epoch, and returns the offset up to which this voter has the log. */
  int close() {
    closed = true;
    parkedVoters.clear();
    parkedObservers.clear();
    context.simulation().cancel(linger);
    context.simulation().cancel(quorumCheck);
    return Math.min(log.end(), Math.max(firstOffset, stored[self.id()]));
  }
}
