package org.partisim.model.operations;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.partisim.model.client.ClientContext;
import org.partisim.model.coordinator.CoordinatorContext;
import org.partisim.model.coordinator.group.GroupCoordinators;
import org.partisim.model.probe.Probes;
import org.partisim.model.spec.GroupSpec;

/** All consumer groups of a run. */
public final class Groups {
  private final Map<String, Group> groups = new LinkedHashMap<>();

  public Groups(
      List<GroupSpec> specs, ClientContext client, CoordinatorContext servers, Probes probes) {
    if (specs.isEmpty()) {
      return;
    }
    GroupCoordinators coordinators = new GroupCoordinators(servers);
    for (GroupSpec spec : specs) {
      groups.put(spec.name(), new Group(client, spec, coordinators, probes));
    }
  }

  public Collection<Group> all() {
    return groups.values();
  }

  public Group named(String name) {
    return requireNonNull(groups.get(name), name);
  }
}
