package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.partisim.experiments.text.TextTable;
import org.partisim.model.profile.Citation;
import org.partisim.model.profile.Preset;

/** The hardware command, and the page that shows the same tables. */
class HardwarePageTest {
  @Test
  void theTablesAreCurrent() throws IOException {
    Map<String, TextTable> tables =
        Map.of(
            "machines", HardwareCommand.machines(Preset.all()),
            "volumes", volumes(),
            "sources", HardwareCommand.sources(Citation.all()));
    Markdown.assertTablesCurrent(
        Path.of("../docs/hardware.md"),
        name -> String.join("\n", tables.get(name).markdown()) + "\n");
  }

  private static TextTable volumes() {
    Map<String, Map<String, String>> volumes = new LinkedHashMap<>();
    for (Preset preset : Preset.all()) {
      preset.entries().stream()
          .filter(entry -> !entry.of().equals(preset.name()))
          .forEach(
              entry ->
                  volumes
                      .computeIfAbsent(entry.of(), name -> new LinkedHashMap<>())
                      .put(entry.key(), entry.value()));
    }
    volumes.remove("plain");
    TextTable table =
        new TextTable(Stream.concat(Stream.of(""), volumes.keySet().stream()).toList());
    for (String key : volumes.get("gp3").keySet()) {
      table.add(
          Stream.concat(Stream.of(key), volumes.values().stream().map(each -> each.get(key)))
              .toList());
    }
    return table;
  }

  @Test
  void aProviderOrAFamilyNarrowsTheList() {
    assertThat(Invocation.of("hardware").out()).contains(Preset.names());
    assertThat(Invocation.of("hardware", "GCP").out())
        .contains("n4-standard-8", "z3-highmem-8-highlssd")
        .doesNotContain("m7g");
    assertThat(Invocation.of("hardware", "m7g").out())
        .contains("m7g.large")
        .doesNotContain("kafka.");
  }

  @Test
  void oneMachineComesWithItsSources() {
    assertThat(Invocation.of("hardware", "standard_d8s_v6").out().replaceAll(" +", " "))
        .contains(
            List.of(
                "Standard_D8s_v6 price 294.19 azure-prices", "cpu-speed 1 assumed", "2026-06-18"));
  }

  @Test
  void aMistypedNameGetsASuggestion() {
    Invocation typo = Invocation.of("hardware", "m7g.2xlarg");
    assertThat(typo.status()).isEqualTo(2);
    assertThat(typo.err()).contains("did you mean 'm7g.2xlarge'");
  }
}
