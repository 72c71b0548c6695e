package org.partisim.experiments.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.plan.Planner;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.sweep.LocalExecutor;
import org.partisim.experiments.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "plan",
    description = "Find the cheapest cluster that meets a scenario's goals.",
    footer =
        "%nIt searches the scenario's sweep, or else hardware, broker counts and partition counts of its own choosing.")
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
        "partitions: the range of partition counts that fit."
      })
  private Question question = Question.COST;

  @Option(
      names = "--topic",
      paramLabel = "NAME",
      description = "The topic for --find partitions. Default: the busiest.")
  private @Nullable String topic;

  @Option(
      names = "--no-fault",
      description = "Don't add the loss of a broker to a scenario that has no fault.")
  private boolean noFault;

  @Mixin private ThreadsOption threads;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    if (topic != null && question != Question.PARTITIONS) {
      throw new BadInputException("--topic goes with --find partitions.");
    }
    LocalExecutor executor = threads.executor();
    List<String> assumptions = new ArrayList<>();
    Study given = options.load();
    Study study = noFault ? given : Planner.withFault(given, assumptions::add);
    Planner planner =
        switch (question) {
          case COST -> Planner.cheapest(study, options.sets(), assumptions::add);
          case RATE -> Planner.highestRate(study);
          case PARTITIONS -> Planner.partitionRange(study, topic);
        };
    if (study.goals().isEmpty()) {
      assumptions.add("The scenario has no goals, so the only one is not to be overloaded.");
    }

    study.notices().forEach(notice -> assumptions.add("Note: " + notice));
    if (!assumptions.isEmpty()) {
      assumptions.forEach(line -> print(line, out));
      out.println();
    }

    Planner.Answer answer;
    try (ProgressBar progress = new ProgressBar(err)) {
      answer = planner.run(executor, options.folder(study), progress, progress::say);
    }
    answer.lines().forEach(line -> print(line, out));
    out.flush();
    answer.errors().forEach(error -> err.println("A point could not be judged: " + error));
    err.println("The points tried are in " + answer.table());
    answer
        .choice()
        .ifPresent(file -> err.println("For a report on the choice: partisim run " + file));
    return answer.found() && answer.errors().isEmpty() ? Main.DONE : Main.NOT_MET;
  }

  /** Wraps a sentence. Indented lines have been laid out already. */
  private static void print(String line, PrintWriter out) {
    (line.isEmpty() || line.startsWith(" ")
            ? List.of(Words.printable(line))
            : Words.paragraph("", line))
        .forEach(out::println);
  }
}
