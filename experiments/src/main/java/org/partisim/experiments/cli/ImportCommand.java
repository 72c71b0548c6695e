package org.partisim.experiments.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.partisim.experiments.importer.ClusterAccess;
import org.partisim.experiments.importer.Importer;
import org.partisim.experiments.scenario.BadInputException;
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
              + " reassignment JSON; .properties; Strimzi and KEDA resources; OpenMessaging workloads and drivers.")
  private List<Path> files = new ArrayList<>();

  @Mixin private ClusterOptions cluster;

  @Option(
      names = "--watch",
      paramLabel = "TIME",
      description = "How long to watch a live cluster's offsets for its rates. Default: 5s.")
  private String watch = "5s";

  @Override
  public Integer call() {
    Optional<ClusterAccess> live = cluster.access();
    Duration watchFor = ClusterOptions.time("--watch", watch, "1ms", "1h");
    if (files.isEmpty() && live.isEmpty()) {
      throw new BadInputException(
          "Name the files to import, or a cluster with --bootstrap-server. See 'partisim import --help'.");
    }
    Importer importer = new Importer(files);
    live.ifPresent(access -> importer.addCluster(access, watchFor));
    spec.commandLine().getOut().print(importer.scenario());
    return Main.DONE;
  }
}
