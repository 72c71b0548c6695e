package org.partisim.experiments.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.experiments.cli.Markdown;
import org.partisim.model.Simulator;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Names;
import org.yaml.snakeyaml.Yaml;

/** Keeps the scenario reference and the JSON Schema true. With -Dregenerate it rewrites them. */
class ScenariosPageTest {
  private static final Path PAGE = Path.of("../docs/scenarios.md");
  private static final Path SCHEMA_FILE = Path.of("../docs/scenario.schema.json");
  private static final JsonSchema SCHEMA =
      JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(ScenarioSchema.json());

  private static String page() throws IOException {
    return Files.readString(PAGE).replace("\r\n", "\n");
  }

  private static List<String> matches(String regex) throws IOException {
    return Pattern.compile(regex).matcher(page()).results().map(match -> match.group(1)).toList();
  }

  private static List<String> blocks(String language) throws IOException {
    return Markdown.blocks(PAGE, language);
  }

  private static Collection<?> schemaErrors(String yaml) {
    JsonNode json = new ObjectMapper().valueToTree(new Yaml().load(yaml));
    return SCHEMA.validate(json);
  }

  @Test
  void theTablesAreCurrent() throws IOException {
    for (String name : List.of("scenarios.md", "settings.md", "costs.md", "features.md")) {
      Markdown.assertTablesCurrent(PAGE.resolveSibling(name), ReferenceTables::named);
    }
    assertThat(Stream.of(EventSpec.Action.values()).map(action -> "`" + Names.of(action) + "`"))
        .allMatch(page()::contains);
  }

  @Test
  void theShippedSchemaIsCurrent() throws IOException {
    Markdown.assertCurrent(SCHEMA_FILE, ScenarioSchema.json());
  }

  @Test
  void theExamplesRunAndMatchTheSchema(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("traffic.csv"), blocks("csv").get(0));
    Files.writeString(folder.resolve("rack.yaml"), blocks("yaml profile").get(0));
    List<String> examples = new ArrayList<>(blocks("yaml"));
    for (String other :
        List.of("groups.md", "features.md", "report.md", "guides/your-cluster.md")) {
      examples.addAll(Markdown.blocks(PAGE.resolveSibling(other), "yaml"));
    }
    assertThat(examples).hasSizeGreaterThan(5);
    for (String example : examples) {
      Map<String, Object> keys = new Yaml().load(examples.get(0));
      keys.putAll(new Yaml().load(example));
      String text = new Yaml().dump(keys);
      Study study =
          Study.load(
              Files.writeString(folder.resolve("example.yaml"), text).toString(),
              List.of(),
              List.of());
      assertThat(study.notices()).allMatch(notice -> notice.matches(".*is (left out|read from).*"));
      assertThat(schemaErrors(text)).as(text).isEmpty();
      assertThat(schemaErrors(study.toYaml())).as(text).isEmpty();
      List<String> trickle =
          study.point(0).scenario().producers().stream()
              .map(producer -> "producers." + producer.name() + ".rate.scale=0.002")
              .toList();
      assertThat(
              Simulator.run(study.with(trickle, List.of()).point(0).scenario())
                  .metrics()
                  .get(Metric.PRODUCED_RECORDS_PER_S))
          .as(text)
          .isPositive();
    }
  }

  @Test
  void theOptionsChangeTheFirstExample() throws IOException {
    Study first = Study.parse("first", blocks("yaml").get(0), List.of());
    List<String> options = matches("\\| `(--(?:set|sweep) .*?)` \\|");
    assertThat(options).hasSizeGreaterThan(5);
    for (String option : options) {
      List<String> argument = List.of(option.substring(option.indexOf(' ') + 1).replace("'", ""));
      Study changed =
          option.startsWith("--set")
              ? first.with(argument, List.of())
              : first.with(List.of(), argument);
      assertThat(Examples.points(changed)).as(option).isNotEqualTo(Examples.points(first));
    }
  }

  @Test
  void theSchemaTakesTheBundledFilesAndRefusesMistakes() {
    assertThat(schemaErrors(BundledStudies.starter())).isEmpty();
    assertThat(schemaErrors(TextFile.resource("version-1/scenario.yaml"))).isEmpty();
    BundledStudies.names()
        .forEach(name -> assertThat(schemaErrors(BundledStudies.text(name))).as(name).isEmpty());
    assertThat(
            List.of(
                "durtion: 5s",
                "duration: 5",
                "replications: 0",
                "events: {e: {do: explode}}",
                "goals: {lost: <= 0}"))
        .allSatisfy(mistake -> assertThat(schemaErrors(Examples.SMALL + mistake)).hasSize(1));
  }
}
