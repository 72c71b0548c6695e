package org.partisim.experiments.sweep;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.partisim.experiments.results.RunRows;
import org.partisim.experiments.scenario.Point;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.Simulator;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.Scenario;

/** Simulates on this machine's threads, on fewer when the runs wouldn't fit in memory together. */
public final class LocalExecutor implements Executor {

  private final int threads;
  private final Function<Scenario, RunResult> simulator;

  public LocalExecutor(int threads) {
    this(threads, Simulator::run);
  }

  public LocalExecutor(int threads, Function<Scenario, RunResult> simulator) {
    checkArgument(threads > 0, "threads must be at least 1");
    this.threads = threads;
    this.simulator = simulator;
  }

  @Override
  public void execute(List<Study> studies, List<Run> runs, BiConsumer<Run, byte[]> finished) {
    simulate(
        index -> point(studies, index), runs, (run, rows) -> finished.accept(run, rows.toBytes()));
  }

  private static Point point(List<Study> studies, int index) {
    int left = index;
    for (Study study : studies) {
      if (left < study.pointCount()) {
        return study.point(left);
      }
      left -= study.pointCount();
    }
    throw new IndexOutOfBoundsException(index);
  }

  /** As {@link #execute}, for points that needn't come from one study. */
  public void simulate(
      IntFunction<Point> points, List<Run> runs, BiConsumer<Run, RunRows> finished) {
    int heap = Memory.heapMebibytes();
    Semaphore freeMebibytes = new Semaphore(heap, true);
    Queue<Run> crowdedOut = new ConcurrentLinkedQueue<>();
    boolean alone = Math.min(threads, runs.size()) == 1;
    inParallel(
        runs,
        run -> {
          Point point = points.apply(run.point());
          double needed = Memory.neededMebibytes(point.scenario());
          if (needed > heap) {
            finished.accept(run, run.failure(point, Memory.tooLarge(needed)));
            return;
          }
          int share = (int) needed;
          freeMebibytes.acquireUninterruptibly(share);
          try {
            finished.accept(run, run.simulate(point, simulator));
          } catch (OutOfMemoryError e) {
            if (alone) {
              finished.accept(run, run.failure(point, Memory.exhausted()));
            } else {
              crowdedOut.add(run);
            }
          } finally {
            freeMebibytes.release(share);
          }
        });
    // The error strikes whichever thread allocates next, so only a run alone can be blamed for it.
    for (Run run : crowdedOut) {
      simulate(points, List.of(run), finished);
    }
  }

  private void inParallel(List<Run> runs, Consumer<Run> action) {
    Queue<Run> waiting = new ConcurrentLinkedQueue<>(runs);
    AtomicReference<Throwable> failure = new AtomicReference<>();
    List<Thread> workers = new ArrayList<>();
    for (int i = 0; i < Math.min(threads, runs.size()); i++) {
      Thread worker =
          new Thread(
              () -> {
                for (Run run = waiting.poll(); run != null; run = waiting.poll()) {
                  action.accept(run);
                }
              },
              "partisim-run-" + i);
      worker.setUncaughtExceptionHandler(
          (thread, thrown) -> {
            failure.compareAndSet(null, thrown);
            waiting.clear();
          });
      worker.start();
      workers.add(worker);
    }
    workers.forEach(Uninterruptibles::joinUninterruptibly);
    Throwable thrown = failure.get();
    if (thrown != null) {
      Throwables.throwIfUnchecked(thrown);
      throw new IllegalStateException(thrown);
    }
  }
}
