package org.partisim.experiments.calibrate;

import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.partisim.experiments.importer.ClusterAccess;
import org.partisim.model.spec.Config;
import org.partisim.model.spec.Setting;

/** Sends one load with Kafka's own producer, and times it. */
final class LoadSender {
  /** Over the records acknowledged after the warm-up. A quota may have throttled them. */
  record Outcome(double recordsPerSecond, double medianMs, boolean throttled) {}

  private final KafkaProducer<byte[], byte[]> producer;
  private final Histogram latencyNanos = new ConcurrentHistogram(3);
  private final AtomicReference<Exception> failure = new AtomicReference<>();

  private LoadSender(ClusterAccess access, Config config) {
    // The user's file says how to connect; how to send is up to the load.
    Map<String, Object> settings = access.clientSettings();
    Stream.of(Setting.values())
        .filter(setting -> setting.scope() == Setting.Scope.PRODUCER)
        .map(Setting::key)
        .forEach(settings::remove);
    settings.keySet().removeAll(Set.of("transactional.id", "interceptor.classes"));
    config.values().forEach((setting, value) -> settings.put(setting.key(), value));
    // A cluster that takes no writes shouldn't hold the command up for minutes.
    settings.put(Setting.MAX_BLOCK_MS.key(), "15000");
    settings.put(Setting.REQUEST_TIMEOUT_MS.key(), "15000");
    settings.put(Setting.DELIVERY_TIMEOUT_MS.key(), "20000");
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  static Outcome send(ClusterAccess access, ProducerRun load, long nanos, long warmupNanos) {
    LoadSender sender = new LoadSender(access, load.config());
    boolean throttled;
    try {
      sender.sendFor(load, nanos, warmupNanos);
      throttled = sender.wasThrottled();
    } finally {
      // With the interrupt pending, close wouldn't wait for the producer's thread to stop.
      boolean interrupted = Thread.interrupted();
      sender.producer.close(Duration.ZERO);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    return new Outcome(
        sender.latencyNanos.getTotalCount() * 1e9 / (nanos - warmupNanos),
        sender.latencyNanos.getValueAtPercentile(50) / 1e6,
        throttled);
  }

  private boolean wasThrottled() {
    return producer.metrics().values().stream()
        .anyMatch(
            metric ->
                metric.metricName().name().equals("produce-throttle-time-max")
                    && metric.metricValue() instanceof Double millis
                    && millis > 0);
  }

  private void sendFor(ProducerRun load, long nanos, long warmupNanos) {
    byte[] value = new byte[(int) load.recordBytes()];
    new Random(1).nextBytes(value);
    ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(load.topic(), value);
    ClusterAccess.await(producer.send(record));
    long start = System.nanoTime();
    long sent = 1;
    for (long now = start; now - start < nanos; now = System.nanoTime()) {
      if (Thread.interrupted()) {
        throw new InterruptException("stopped");
      }
      if (failure.get() != null) {
        throw failure.get() instanceof KafkaException refusal
            ? refusal
            : new KafkaException(failure.get());
      }
      long wait = start + (long) (sent * 1e9 / load.limit()) - now;
      if (wait > 0) {
        LockSupport.parkNanos(Math.min(wait, nanos));
        continue;
      }
      long sentAt = now;
      sent++;
      var unused =
          producer.send(
              record,
              (metadata, error) -> {
                long doneAt = System.nanoTime();
                if (error != null) {
                  failure.set(error);
                } else if (doneAt - start >= warmupNanos && doneAt - start < nanos) {
                  latencyNanos.recordValue(doneAt - sentAt);
                }
              });
    }
  }
}
