package org.partisim.experiments.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.partisim.experiments.cli.Invocation;
import org.partisim.experiments.page.BrowserTestBase;

class PlanBrowserTest extends BrowserTestBase {
  @Test
  void thePageShowsTheChoicesAndWhyCheaperOnesFail() throws IOException {
    Path scenario =
        Files.writeString(
            folder.resolve("shop.yaml"),
            """
            duration: 10s
            cluster: {hardware: {preset: m7g.large, network: 3MB/s, network-burst: 3MB/s}}
            topics: {t: {partitions: 24, config: {retention.ms: 1h}}}
            producers: {p: {topic: t, rate: 3500KB/s, record-size: 10KB, config: {linger.ms: 50}}}
            sweep: {cluster.brokers: [3, 8, 9, 10, 11]}
            """);
    Invocation.of("plan", scenario, "--out", folder);

    open(folder.resolve("plan.html"), 360);

    assertThat(find("#answer").getText()).contains("8 brokers");
    assertThat(texts("#choices dt")).containsExactly("8 brokers", "9 brokers", "10 brokers");
    assertThat(find("#choices").getText())
        .contains("8 m7g.large brokers", "Disks", "3 controllers");
    assertThat(texts("#rejected tbody tr"))
        .hasSize(1)
        .allMatch(row -> row.contains("the network into broker-"));
    assertThat(find("#assumptions").getText()).contains("Kafka");
    assertThat(pageWidth()).isLessThanOrEqualTo(360);
  }
}
