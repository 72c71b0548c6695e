package org.partisim.model.spec;

import com.google.common.collect.ImmutableSortedMap;
import java.util.Map;

/**
 * An autoscaling policy by name, with its options as written. Nested options are joined by dots,
 * and list items by their index: {@code behavior.scaleUp.policies.0.type}.
 */
public record ScalingSpec(String policy, Map<String, String> options) {
  public ScalingSpec {
    options = ImmutableSortedMap.copyOf(options);
  }
}
