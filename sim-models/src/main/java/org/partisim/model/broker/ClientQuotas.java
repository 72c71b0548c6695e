package org.partisim.model.broker;

import static org.partisim.core.Time.SECOND;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Time;
import org.partisim.core.resource.Resource;
import org.partisim.model.infra.Request;
import org.partisim.model.protocol.ClientQuota;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Setting;

/** A broker's account of what clients with quotas send and fetch (ClientQuotaManager). */
final class ClientQuotas {
  /**
   * One quota on this broker. As a resource it is busy for as long as its bytes are allowed to
   * take.
   */
  final class Account implements Resource {
    private final double bytesPerSecond;
    private final SampledRate rate =
        new SampledRate(
            broker.settings.integer(Setting.QUOTA_WINDOW_NUM),
            broker.settings.nanos(Setting.QUOTA_WINDOW_SECONDS));
    private double passedBytes;

    private Account(double bytesPerSecond) {
      this.bytesPerSecond = bytesPerSecond;
    }

    /** Counts a produce request, which always passes, and returns the throttle time. */
    long charge(long bytes) {
      rate.record(broker.context.now(), (double) bytes);
      passedBytes += (double) bytes;
      return rate.excessNanos(broker.context.now(), bytesPerSecond);
    }

    /**
     * The same for a fetch, which is not counted if it is throttled, since it then gets no records.
     */
    long chargeIfWithin(long bytes) {
      long throttleNanos = charge(bytes);
      if (throttleNanos > 0) {
        charge(-bytes);
      }
      return throttleNanos;
    }

    /** The largest fetch response that can ever pass. */
    long windowBytes() {
      return (long) (bytesPerSecond * Time.toSeconds(rate.shortestWindowNanos()));
    }

    @Override
    public double busyNanos() {
      return passedBytes / bytesPerSecond * SECOND;
    }
  }

  private final Broker broker;
  private final Map<ClientQuota, Account> accounts = new HashMap<>();

  ClientQuotas(Broker broker) {
    this.broker = broker;
  }

  /** Null for clients without a quota. */
  @Nullable Account of(ClientQuota quota) {
    return quota.bytesPerSecond() == 0 ? null : accounts.computeIfAbsent(quota, this::open);
  }

  private Account open(ClientQuota quota) {
    Account account = new Account(quota.bytesPerSecond());
    broker.context.resources().watch(quota.on(broker.node().name()), account);
    return account;
  }

  /** Makes a client wait, and returns how much later its response goes for that. */
  long throttle(Request request, long throttleNanos) {
    if (throttleNanos == 0 || !broker.context.has(Feature.THROTTLE_AFTER_RESPONSE)) {
      return throttleNanos;
    }
    request.muteAfterResponse(throttleNanos);
    return 0;
  }
}
