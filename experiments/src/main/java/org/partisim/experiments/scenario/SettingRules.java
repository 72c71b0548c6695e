package org.partisim.experiments.scenario;

import org.partisim.experiments.scenario.tree.Field;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/** Checks between the settings of one {@code config} map. */
record SettingRules(Field config, Settings settings) {
  Field at(Setting setting) {
    return config.at(setting.key());
  }

  boolean is(Setting setting, String value) {
    return settings.isStated(setting) && settings.text(setting).equals(value);
  }

  void below(Setting low, Setting high) {
    order(low, high, 1, "less than");
  }

  void atMost(Setting low, Setting high) {
    order(low, high, 0, "at most");
  }

  private void order(Setting low, Setting high, long gap, String relation) {
    if ((settings.isStated(low) || settings.isStated(high))
        && settings.number(high) - settings.number(low) < gap) {
      at(settings.isStated(low) ? low : high)
          .invalid(
              "%s (%s) must be %s %s (%s)"
                  .formatted(
                      low.key(), settings.text(low), relation, high.key(), settings.text(high)));
    }
  }

  /** Gives a notice for each of these settings that is stated. */
  void unused(String reason, Setting... unused) {
    for (Setting setting : unused) {
      if (settings.isStated(setting)) {
        at(setting).notice("has no effect " + reason);
      }
    }
  }

  /** Gives a notice for each of these settings that is stated for a Kafka without the feature. */
  void unusedBefore(Feature feature, Setting... unused) {
    if (!settings.kafka().has(feature) && settings.client() == Client.JAVA) {
      unused("before Kafka " + feature.since(), unused);
    }
  }
}
