package org.partisim.experiments.scenario;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableMap;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.model.profile.Hardware;

/** The JSON Schema of scenario files, with which editors complete and check them. */
public final class ScenarioSchema {
  private ScenarioSchema() {}

  public static String json() {
    Map<String, Object> schema = new LinkedHashMap<>();
    schema.put("$schema", "http://json-schema.org/draft-07/schema#");
    schema.put("title", "Partisim scenario");
    // A sweep may supply any other key that a section needs.
    schema.put("required", List.of(ScenarioSection.CLUSTER.name(), ScenarioSection.TOPICS.name()));
    schema.putAll(ScenarioSection.SECTION.schema());
    schema.put(
        "definitions",
        ImmutableMap.of(
            HardwareType.SCHEMA_NAME,
            Schemas.either(Schemas.text(Hardware.presetNames()), HardwareType.SECTION.schema())));
    try {
      return new ObjectMapper()
              .writer(new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter(" ", "\n")))
              .writeValueAsString(schema)
          + "\n";
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
