package org.partisim.experiments.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.partisim.experiments.page.BrowserTestBase;
import org.partisim.experiments.report.Fixture;
import org.partisim.experiments.results.StoredResults;

class CompareBrowserTest extends BrowserTestBase {
  private Side side(String name, String yaml) throws IOException {
    Path results = Files.createDirectory(folder.resolve(String.valueOf(yaml.length())));
    return Side.read(name, new StoredResults(Fixture.write(yaml, results), results), Map.of());
  }

  @Test
  void thePageShowsTheTradeOnAPhoneAndKeepsNamesAsText() throws IOException {
    String yaml = Fixture.PLAIN + "replications: 3\n";
    new Comparison(
            side("<img src=a>", yaml.replace("brokers: 3", "brokers: 12")),
            side("b", yaml),
            List.of(ChangeLimit.parse("produce_latency_p99_ms=10%")))
        .write(folder, told -> {});
    open(folder.resolve(Comparison.PAGE_FILE), 360);
    assertThat(find("#answer .fail").getText()).contains("300% worse in B (20 ms against 5 ms)");
    assertThat(find("#answer").getText())
        .contains("B costs 75% less ($900 against $3,600 a month)");
    assertThat(find("header").getText()).contains("A is <img src=a>");
    assertThat(find(".bar.better").getRect().getX())
        .isLessThan(find(".bar.worse").getRect().getX());
    assertThat(texts(".listing tbody tr")).contains("cluster.brokers 12 3");
    assertThat(pageWidth()).isLessThanOrEqualTo(360);
  }
}
