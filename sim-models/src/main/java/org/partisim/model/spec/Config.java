package org.partisim.model.spec;

import com.google.common.collect.ImmutableSortedMap;
import java.util.Map;
import java.util.TreeMap;

/** The Kafka settings that a scenario states for one client, topic or cluster. */
public record Config(Map<Setting, String> values) {
  public static final Config EMPTY = new Config(Map.of());

  public Config {
    values = ImmutableSortedMap.copyOf(values);
  }

  public Config with(Setting setting, Object value) {
    Map<Setting, String> changed = new TreeMap<>(values);
    changed.put(setting, String.valueOf(value));
    return new Config(changed);
  }
}
