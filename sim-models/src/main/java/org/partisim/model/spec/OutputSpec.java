package org.partisim.model.spec;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/**
 * What a group writes for the records that it processes.
 *
 * @param ratio the records written for each one processed
 * @param recordSize null for that of the records read
 * @param keys null for those of the records read
 * @param quota as in {@link ProducerSpec}, and so is {@code transactionNanos}
 */
@RecordBuilder
public record OutputSpec(
    String topic,
    double ratio,
    @Nullable Distribution recordSize,
    @Nullable Keys keys,
    double quota,
    long transactionNanos,
    Config config)
    implements OutputSpecBuilder.With {

  /** One record like each that was read, from a default producer. */
  public static OutputSpec to(String topic) {
    return new OutputSpec(topic, 1, null, null, 0, 0, Config.EMPTY);
  }

  public OutputSpec with(Setting setting, Object value) {
    return withConfig(config.with(setting, value));
  }
}
