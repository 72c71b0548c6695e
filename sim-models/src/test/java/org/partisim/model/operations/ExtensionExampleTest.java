package org.partisim.model.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.model.operations.GroupScenarios.scenario;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.model.Simulator;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ScalingSpec;
import org.partisim.model.spec.Setting;

/** Compiles the manual's own assignor and policy, and runs scenarios that name them. */
class ExtensionExampleTest {
  private static final Pattern FILE =
      Pattern.compile("^`(\\S+)`\\R```\\w+\\R(.*?)```", Pattern.MULTILINE | Pattern.DOTALL);

  @Test
  void theManualsExamplesWork(@TempDir Path folder) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-cp", System.getProperty("java.class.path")));
    for (MatchResult block :
        FILE.matcher(Files.readString(Path.of("../docs/extending.md"))).results().toList()) {
      Path file = folder.resolve(block.group(1));
      Files.createDirectories(file.getParent());
      Files.writeString(file, block.group(2));
      if (block.group(1).endsWith(".java")) {
        arguments.add(file.toString());
      }
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();

    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader extended = new URLClassLoader(new URL[] {folder.toUri().toURL()}, usual)) {
      Thread.currentThread().setContextClassLoader(extended);
      GroupSpec group = GroupSpec.of("g", "t", 4);
      assertThat(
              Simulator.run(scenario(group.with(Setting.ASSIGNMENT_STRATEGY, "standby"), 5))
                  .notices())
          .anyMatch(notice -> notice instanceof Notice.IdleConsumers idle && idle.idle() == 3);
      // 120 records a second at 5 ms each keep 0.6 of a consumer busy.
      GroupSpec scaled =
          group
              .withProcessingNanos(5 * MILLISECOND)
              .withAutoscale(new ScalingSpec("busy", Map.of("aim", "40%")));
      assertThat(Simulator.run(scenario(scaled, 60)).metrics())
          .containsEntry(Metric.CONSUMERS_FINAL, 2.0);
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }
}
