package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.partisim.experiments.scenario.BundledStudies;
import org.partisim.experiments.scenario.Study;

class ScenarioCommandsTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int execute(String... args) {
    return Main.execute(new PrintWriter(out), new PrintWriter(err), args);
  }

  @Test
  void initPrintsAScenarioWithoutNotices() {
    assertThat(execute("init")).isZero();
    assertThat(Study.parse("starter", out.toString(), List.of()).notices()).isEmpty();
  }

  @Test
  void initRefusesAnUnknownStudy() {
    assertThat(execute("init", "../scenario/starter")).isEqualTo(2);
    assertThat(out.toString()).isEmpty();
    assertThat(err.toString()).contains("no bundled study");
  }

  @Test
  void studiesListsEachByName() {
    assertThat(execute("studies")).isZero();
    assertThat(
            out.toString()
                .lines()
                .filter(line -> line.matches("\\S.*"))
                .map(line -> line.split(" ", -1)[0]))
        .containsExactlyElementsOf(BundledStudies.names());
  }

  @Test
  void schemaPrintsJson() throws IOException {
    assertThat(execute("schema")).isZero();
    assertThat(
            new ObjectMapper()
                .readTree(out.toString())
                .at("/properties/cluster/properties/brokers/maximum")
                .asInt())
        .isEqualTo(1000);
  }
}
