package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.partisim.experiments.scenario.BundledStudies;
import org.partisim.experiments.scenario.Study;

class ScenarioCommandsTest {
  private static String outputOf(String command) {
    Invocation done = Invocation.of(command);
    assertThat(done.status()).as(done.err()).isZero();
    return done.out();
  }

  @Test
  void initPrintsAScenarioWithoutNotices() {
    assertThat(Study.parse("starter", outputOf("init"), List.of()).notices()).isEmpty();
  }

  @Test
  void initRefusesAnUnknownStudy() {
    Invocation init = Invocation.of("init", "../scenario/starter");
    assertThat(init.status()).isEqualTo(2);
    assertThat(init.out()).isEmpty();
    assertThat(init.err()).contains("no bundled study");
  }

  @Test
  void studiesListsEachByName() {
    assertThat(
            outputOf("studies")
                .lines()
                .filter(line -> line.matches("\\S.*"))
                .map(line -> line.split(" ", -1)[0]))
        .containsExactlyElementsOf(BundledStudies.names());
  }

  @Test
  void schemaPrintsJson() throws IOException {
    assertThat(
            new ObjectMapper()
                .readTree(outputOf("schema"))
                .at("/properties/cluster/properties/brokers/maximum")
                .asInt())
        .isEqualTo(1000);
  }
}
