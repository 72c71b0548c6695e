package org.partisim.model.operations;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.partisim.model.client.ClientContext;
import org.partisim.model.client.producer.ProducerEntry;
import org.partisim.model.coordinator.Coordinators;
import org.partisim.model.probe.Probes;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Pipelines;

/** All consumer groups of a run. */
public final class Groups {
  private final Map<String, Group> groups = new LinkedHashMap<>();

  /** {@code producers} has the entries by name, the groups' outputs among them. */
  public Groups(
      List<GroupSpec> specs,
      ClientContext client,
      Coordinators coordinators,
      Probes probes,
      Map<String, ProducerEntry> producers) {
    for (GroupSpec spec : specs) {
      groups.put(
          spec.name(),
          new Group(
              client,
              spec,
              coordinators,
              probes,
              producers.get(Pipelines.outputName(spec.name()))));
    }
  }

  public Collection<Group> all() {
    return groups.values();
  }

  public Group named(String name) {
    return requireNonNull(groups.get(name), name);
  }
}
