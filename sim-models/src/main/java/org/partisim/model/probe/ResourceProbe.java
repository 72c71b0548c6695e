package org.partisim.model.probe;

import org.partisim.core.resource.Resource;
import org.partisim.model.result.ResourceId;

/** Hears of each resource that may turn out to be the bottleneck. */
public interface ResourceProbe {
  void watch(ResourceId id, Resource resource);
}
