package org.partisim.experiments.scenario;

import static org.partisim.core.Time.MILLISECOND;

import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/** The {@code transaction} of a producer or an output. */
final class TransactionSection {
  private static final Key<Double> INTERVAL =
      Key.required(
          "interval",
          new OrWord<>(new Amount(Quantity.TIME, MILLISECOND, Amount.LONGEST_NANOS), "none", 0.0),
          "The application commits this long after each begin, and waits for the commit.");
  static final Key<Node> KEY =
      Key.optional(
          "transaction",
          new Section(INTERVAL),
          "Each process writes in transactions of its own, as `{interval: 100ms}`.");

  private TransactionSection() {}

  /** The interval, or 0 without transactions. */
  static long nanos(Field writer) {
    return writer.has(KEY) ? Amount.nanos(writer.at(KEY), INTERVAL) : 0;
  }

  /** Refuses the settings with which Kafka would never commit a transaction. */
  static void check(Field writer, SettingRules rules) {
    if (nanos(writer) == 0) {
      return;
    }
    Settings settings = rules.settings();
    if (rules.is(Setting.ENABLE_IDEMPOTENCE, "false")) {
      rules.at(Setting.ENABLE_IDEMPOTENCE).invalid("transactions need idempotence");
    }
    long timeoutNanos = settings.nanos(Setting.TRANSACTION_TIMEOUT_MS);
    Settings brokers = ClusterSection.brokerSettings(writer);
    if (timeoutNanos > brokers.nanos(Setting.TRANSACTION_MAX_TIMEOUT_MS)) {
      rules
          .at(Setting.TRANSACTION_TIMEOUT_MS)
          .invalid(
              "is above the brokers' transaction.max.timeout.ms (%s), so the producer could not start"
                  .formatted(brokers.text(Setting.TRANSACTION_MAX_TIMEOUT_MS)));
    }
    if (nanos(writer) >= timeoutNanos) {
      writer
          .at(KEY)
          .at(INTERVAL)
          .expected(
              "less than transaction.timeout.ms (%s), after which a transaction is aborted"
                  .formatted(Quantity.TIME.format((double) timeoutNanos)));
    }
  }
}
