package org.partisim.experiments.sweep;

import java.util.Locale;
import org.partisim.core.Time;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** How much heap a run takes, and what to tell a user who has too little. */
public final class Memory {
  private static final double MEBIBYTE = 0x1p20;
  private static final double BYTES_PER_PARTITION = 150;
  private static final double BYTES_PER_REPLICA = 60;
  private static final double BYTES_PER_ACTIVE_COPY = 400;

  private Memory() {}

  static int heapMebibytes() {
    return (int) Math.min(Runtime.getRuntime().maxMemory() / MEBIBYTE, Integer.MAX_VALUE);
  }

  /** An estimate of a run's live heap. */
  static double neededMebibytes(Scenario scenario) {
    double bytes = 0;
    for (TopicSpec topic : scenario.topics()) {
      double partitions = (double) topic.count() * topic.partitions();
      double written = 0;
      for (ProducerSpec producer : scenario.producers()) {
        if (producer.topic().equals(topic.name())) {
          double records = records(producer, scenario);
          double reached =
              producer.keys().present()
                  ? Math.min(partitions, (double) producer.keys().count() * topic.count())
                  : partitions;
          bytes += BYTES_PER_ACTIVE_COPY * Math.min(reached * producer.count(), records);
          written += Math.min(reached, records);
        }
      }
      bytes += partitions * (BYTES_PER_PARTITION + BYTES_PER_REPLICA * topic.replication());
      bytes += Math.min(written, partitions) * BYTES_PER_ACTIVE_COPY * topic.replication();
    }
    return bytes / MEBIBYTE;
  }

  private static double records(ProducerSpec producer, Scenario scenario) {
    double perSecond =
        producer.rate() instanceof Rate.Constant steady
            ? steady.perSecond()
            : producer.rate().meanPerSecond(0, scenario.durationNanos());
    return perSecond * Time.toSeconds(scenario.durationNanos());
  }

  /** Why a run that is estimated to need more than the heap isn't started. */
  static String tooLarge(double neededMebibytes) {
    return String.format(
        Locale.ROOT,
        "needs about %,.0f MiB of memory and Java has %,d MiB; %s",
        neededMebibytes,
        heapMebibytes(),
        advice(neededMebibytes * 1.5));
  }

  /** What to say after an {@link OutOfMemoryError}. */
  public static String exhausted() {
    return String.format(
        Locale.ROOT,
        "out of memory with a heap of %,d MiB; %s",
        heapMebibytes(),
        advice(heapMebibytes() * 2.0));
  }

  private static String advice(double mebibytes) {
    return "run again with JAVA_OPTS=-Xmx" + (long) Math.ceil(mebibytes / 1024) + "g";
  }
}
