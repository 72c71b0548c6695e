package org.partisim.experiments.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Provider;

class SearchSpaceTest {
  @ParameterizedTest
  @CsvSource({
    "m5.large, AWS, m7g.2xlarge",
    "kafka.m5.xlarge, MSK, kafka.m7g.large",
    "n4-standard-8, GCP, z3-highmem-8-highlssd",
    "Standard_D8s_v5, AZURE, Standard_L8s_v4"
  })
  void machinesAreThoseOfTheScenariosProvider(String own, Provider provider, String another) {
    Study study =
        Study.parse(
            "s", "cluster: {hardware: " + own + "}\ntopics: {t: {partitions: 3}}", List.of());
    List<Hardware> machines =
        SearchSpace.around(study, "cluster.brokers"::equals, Map.of()).designs().stream()
            .map(design -> design.scenario().cluster().hardware())
            .toList();
    assertThat(machines).map(Hardware::provider).containsOnly(provider);
    assertThat(machines).map(Hardware::name).contains(own, another);
  }
}
