package org.partisim.model.autoscale;

import static org.partisim.core.Time.SECOND;

import com.google.common.math.LongMath;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Optional;

/** KEDA's part: it turns lag into the HPA's metric, and itself scales to and from zero. */
final class KedaScaler implements Scaler {
  private final Options options;
  private final Hpa hpa;
  private final long threshold;
  private final long pollSeconds;
  private final long syncSeconds;
  private LongList lastCommitted = LongList.of();
  private long seconds;
  private long lastActiveAt;

  KedaScaler(Options options) {
    this.options = options;
    hpa = new Hpa(options);
    threshold = options.count("lagThreshold");
    pollSeconds = options.intervalNanos("pollingInterval") / SECOND;
    syncSeconds = options.intervalNanos("syncPeriod") / SECOND;
  }

  @Override
  public long intervalNanos() {
    return LongMath.gcd(pollSeconds, syncSeconds) * SECOND;
  }

  @Override
  public Decision decide(Reading reading) {
    boolean polls = seconds % pollSeconds == 0;
    boolean syncs = seconds % syncSeconds == 0;
    seconds += intervalNanos() / SECOND;
    int size = polls ? poll(reading) : reading.size();
    if (syncs && size > 0 && size == reading.size()) {
      size = hpa.decide(reading.nowNanos(), size, metric(reading) / (double) threshold);
    }
    return new Decision(size, "lag of " + reading.lag() + " records");
  }

  @Override
  public long memoryNanos() {
    return Math.max(
        Math.max(pollSeconds, syncSeconds) * SECOND,
        Math.max(options.nanos("cooldownPeriod"), hpa.memoryNanos()));
  }

  @Override
  public Optional<String> heldBackBy() {
    return hpa.isCapped() ? Optional.of("maxReplicaCount") : Optional.empty();
  }

  private int poll(Reading reading) {
    int least = options.count("minReplicaCount");
    if (reading.lag() > options.count("activationLagThreshold")) {
      lastActiveAt = reading.nowNanos();
      least = Math.max(least, 1);
    } else if (least == 0 && reading.nowNanos() - lastActiveAt >= options.nanos("cooldownPeriod")) {
      return 0;
    }
    return Math.max(reading.size(), least);
  }

  private long metric(Reading reading) {
    boolean excludesStuck = options.flag("excludePersistentLag");
    long lag = 0;
    int lagging = 0;
    for (int i = 0; i < reading.partitions(); i++) {
      boolean stuck =
          i < lastCommitted.size() && lastCommitted.getLong(i) == reading.offsets().getLong(i);
      if (!(excludesStuck && stuck) && reading.lags().getLong(i) > 0) {
        lag += reading.lags().getLong(i);
        lagging++;
      }
    }
    lastCommitted = reading.offsets();
    if (options.flag("ensureEvenDistributionOfPartitions")) {
      int divisor = 1;
      while (divisor < reading.partitions()
          && (reading.partitions() % divisor != 0 || divisor * threshold < lag)) {
        divisor++;
      }
      lag = divisor * threshold;
    }
    long most = options.flag("limitToPartitionsWithLag") ? lagging : reading.partitions();
    // KEDA divides whole numbers here, so a lag just past the cap can ask for one consumer too
    // many.
    return !options.flag("allowIdleConsumers") && lag / threshold > most ? most * threshold : lag;
  }
}
