package org.partisim.spark;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.Study;

/** A study that travels as self-contained YAML, and is read once in each worker's JVM. */
final class PortableStudy implements Serializable {
  private static final long serialVersionUID = 1;

  private final String name;
  private final String yaml;
  private transient @Nullable Study parsed;

  PortableStudy(Study study) {
    name = study.name();
    yaml = study.toYaml();
  }

  synchronized Study get() {
    if (parsed == null) {
      parsed = Study.parse(name, yaml, List.of());
    }
    return parsed;
  }
}
