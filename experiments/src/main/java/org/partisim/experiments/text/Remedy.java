package org.partisim.experiments.text;

import java.util.List;
import org.partisim.model.spec.Setting;

/**
 * One thing that would lift a bottleneck.
 *
 * @param words as they read after "try"
 * @param levers the ends of the scenario's paths that change it, such as {@code .brokers}
 * @param direction 1 for a higher value, -1 for a lower one, and 0 for just another
 */
public record Remedy(String words, List<String> levers, int direction) {
  static Remedy more(String words, String... levers) {
    return new Remedy(words, List.of(levers), 1);
  }

  static Remedy less(String words, String... levers) {
    return new Remedy(words, List.of(levers), -1);
  }

  static Remedy other(String words, String... levers) {
    return new Remedy(words, List.of(levers), 0);
  }

  static Remedy higher(Setting setting) {
    return more("a higher " + setting.key(), "." + setting.key());
  }

  /** Whether a swept path tries this remedy. */
  public boolean isTriedBy(String path) {
    return levers.stream().anyMatch(path::endsWith);
  }
}
