package org.partisim.experiments.cli;

import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.importer.ClusterAccess;
import org.partisim.experiments.importer.Importer;
import org.partisim.experiments.importer.TrafficHints;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.TimeColumn;
import org.partisim.experiments.scenario.tree.Nearest;
import org.partisim.model.spec.Names;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "import",
    description = "Print a scenario made from your own files, or from a live cluster.",
    footer =
        "%nA live cluster is only read. Secrets are never copied.%nExample: partisim import topics.txt server.properties > mine.yaml")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ImportCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      description =
          "Any mix of: the output of kafka-topics, kafka-consumer-groups or kafka-log-dirs with --describe, or of kafka-producer-perf-test;"
              + " reassignment JSON; .properties; Spring's settings; Compose files; Kubernetes, Strimzi and KEDA resources;"
              + " Amazon MSK's descriptions, CloudFormation and 'terraform show -json'; OpenMessaging workloads and drivers;"
              + " Prometheus scrapes and query answers; tables of traffic.")
  private List<Path> files = new ArrayList<>();

  @Mixin private ClusterOptions cluster;

  @Option(
      names = "--watch",
      paramLabel = "TIME",
      description = "How long to watch a live cluster's offsets for its rates. Default: 5s.")
  private String watch = "5s";

  @Option(
      names = "--interval",
      paramLabel = "TIME",
      description = "The time between scrapes that carry no times.")
  private @Nullable String interval;

  @Option(
      names = "--unit",
      paramLabel = "[FILE=]UNIT",
      description =
          "What a table or a query's answer counts, such as /s or B/s, if it doesn't say.")
  private List<String> units = new ArrayList<>();

  @Option(names = "--counter", description = "Their numbers are running totals.")
  private boolean counter;

  @Option(
      names = "--time",
      paramLabel = "KIND",
      description =
          "How a table's times are written, such as s, min, hhmm or day-first, if it doesn't say.")
  private @Nullable String time;

  @Override
  public Integer call() {
    Optional<ClusterAccess> live = cluster.access();
    Duration watchFor = ClusterOptions.time("--watch", watch, "1ms", "1h");
    if (files.isEmpty() && live.isEmpty()) {
      throw new BadInputException(
          "Name the files to import, or a cluster with --bootstrap-server. See 'partisim import --help'.");
    }
    Importer importer =
        new Importer(
            files,
            new TrafficHints(
                units,
                counter,
                Optional.ofNullable(time).map(ImportCommand::timeKind),
                Optional.ofNullable(interval)
                    .map(text -> ClusterOptions.time("--interval", text, "1s", "31d"))));
    live.ifPresent(access -> importer.addCluster(access, watchFor));
    spec.commandLine().getOut().print(importer.scenario());
    return Main.DONE;
  }

  private static TimeColumn.Kind timeKind(String text) {
    Map<String, TimeColumn.Kind> kinds =
        Maps.uniqueIndex(List.of(TimeColumn.Kind.values()), Names::of);
    return Optional.ofNullable(kinds.get(text.toLowerCase(Locale.ROOT)))
        .orElseThrow(() -> new BadInputException("--time: " + Nearest.hint(text, kinds.keySet())));
  }
}
