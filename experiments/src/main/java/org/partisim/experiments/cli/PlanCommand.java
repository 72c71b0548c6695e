package org.partisim.experiments.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.plan.Loss;
import org.partisim.experiments.plan.Plan;
import org.partisim.experiments.plan.Planner;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.sweep.Executor;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "plan",
    description = "Find the cheapest cluster that meets a scenario's goals.",
    footer =
        "%nIt searches the scenario's sweep, or else machines and counts of brokers, partitions and consumers of its own choosing.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PlanCommand implements Callable<Integer> {
  enum Question {
    COST,
    RATE,
    PARTITIONS
  }

  @Spec private CommandSpec spec;
  @Mixin private StudyOptions options;

  @Option(
      names = "--find",
      paramLabel = "WHAT",
      description = {
        "cost: the cheapest point (the default).",
        "rate: the highest rate that the cluster holds.",
        "partitions: the partition counts that pass."
      })
  private Question question = Question.COST;

  @Option(
      names = "--topic",
      paramLabel = "NAME",
      description = "The topic for --find partitions. Default: the busiest.")
  private @Nullable String topic;

  @Option(
      names = "--lose",
      paramLabel = "WHAT",
      description =
          "What the cluster has to do without: broker, zone or none. Default: the broker that hurts most, unless the scenario has a fault.")
  private Loss.@Nullable Kind lose;

  @Option(names = "--no-fault", description = "The same as --lose none.")
  private boolean noFault;

  @Mixin private ExecutorOptions where;

  @Mixin private FormatOption format;

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    if (topic != null && question != Question.PARTITIONS) {
      throw new BadInputException("--topic goes with --find partitions.");
    }
    if (noFault && lose != null && lose != Loss.Kind.NONE) {
      throw new BadInputException("--no-fault and --lose contradict each other.");
    }
    Loss.Kind lost = noFault ? Loss.Kind.NONE : lose;
    Study study = options.load();
    Path folder = options.folder(study);
    Planner planner;
    Plan plan;
    try (Executor executor = where.open();
        ProgressBar progress = new ProgressBar(err)) {
      planner =
          switch (question) {
            case COST -> Planner.cheapest(study, lost, options.sets());
            case RATE -> Planner.highestRate(study, lost);
            case PARTITIONS -> Planner.partitionCounts(study, lost, topic);
          };
      plan = planner.run(executor, folder, progress, progress::say, progress::log);
    }
    format.print(plan.answer(), plan::data, spec.commandLine().getOut());
    err.println("For the page, open " + folder.resolve(planner.pageFile()));
    if (plan.hasChoice()) {
      err.println("For charts of the choice: partisim run " + folder.resolve(planner.choiceFile()));
    }
    return plan.hasChoice() && plan.errors().isEmpty() ? Main.DONE : Main.NOT_MET;
  }
}
