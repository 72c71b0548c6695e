package org.partisim.experiments.scenario;

import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Types;

/** The {@code version} key of scenarios and profiles. */
final class FormatVersion {
  static final int CURRENT = 2;
  static final Key<Integer> KEY =
      Key.of("version", new Types.Count(1, CURRENT), 1, "The version of this file's format.")
          .unsweepable();

  private FormatVersion() {}

  /**
   * Whether a scenario keeps the answer that format 1 had for what a traffic table leaves open.
   * Format 2 keeps none. A scenario that states no version may be old or new, so it keeps those
   * that nothing in the table contradicts.
   */
  static boolean tolerates(Field document, Doubt doubt) {
    return document.stated(KEY).map(version -> version == 1).orElse(!doubt.contradicted());
  }

  /** Refuses a newer file before its unknown keys can bury the cause. */
  static void check(Field document) {
    Field version = document.at(KEY);
    if (Types.decimal(version.text(KEY.type().expected()))
        .filter(number -> number.doubleValue() > CURRENT)
        .isPresent()) {
      throw version.invalid(
          "this file has format version %s, and this Partisim reads up to %d; use a newer release"
              .formatted(version.text(""), CURRENT));
    }
  }

  /**
   * Refuses what Kafka would refuse. Format 1 let it pass, so a scenario that states that format
   * gets a notice instead.
   */
  static void refuseUnlessStored(Field field, String message) {
    if (field.root().stated(KEY).orElse(CURRENT) == 1) {
      field.notice(message);
    } else {
      field.invalid(message);
    }
  }
}
