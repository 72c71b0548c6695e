package org.partisim.experiments.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.validation.GroupScore;
import org.partisim.experiments.validation.Prediction;
import org.partisim.experiments.validation.Publication;
import org.partisim.experiments.validation.ReferenceCase;
import org.partisim.experiments.validation.ValidationChart;
import org.partisim.experiments.validation.ValidationTables;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "validate",
    description = "Compare the simulator with measurements from real Kafka clusters.",
    footer = {
      "",
      "A case's error is the larger of predicted and measured over the smaller, less 1. It is missed when the prediction is more than twice outside the real trials' spread. A group passes when its known answers hold, few enough measurements are missed, and each metric's median error is within the limit."
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ValidateCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "GROUP",
      description = "Groups of cases, such as detection or produce. Default: all.")
  private List<String> groups = new ArrayList<>();

  @Option(
      names = "--median",
      paramLabel = "FRACTION",
      description =
          "The limit on median error; means and percentiles of latency get twice this. Default: ${DEFAULT-VALUE}.")
  private double medianLimit = GroupScore.Limits.DEFAULT.median();

  @Option(
      names = "--missed",
      paramLabel = "FRACTION",
      description =
          "The share of a group's measurements that may be missed. Default: ${DEFAULT-VALUE}.")
  private double missedLimit = GroupScore.Limits.DEFAULT.missed();

  @Mixin private ThreadsOption threads;

  @Option(
      names = "--markdown",
      paramLabel = "FILE",
      description = "Also write the errors and the misses as Markdown.")
  private @Nullable Path markdown;

  @Option(names = "--csv", paramLabel = "FILE", description = "Also write a row per case as CSV.")
  private @Nullable Path csv;

  @Option(
      names = "--chart",
      converter = PngFile.class,
      paramLabel = "FILE",
      description = "Also draw predicted against measured as a PNG image.")
  private @Nullable Path chart;

  @Option(
      names = "--publish",
      paramLabel = "ROOT",
      description =
          "Renew the errors that Partisim's docs and reports state, in its source tree at ROOT.")
  private @Nullable Path root;

  @Override
  public Integer call() throws IOException {
    if (root != null && !groups.isEmpty()) {
      throw new BadInputException("--publish runs every case, so it takes no groups.");
    }
    Publication publication = root == null ? null : new Publication(root);
    List<Prediction> predictions;
    try (ProgressBar progress = new ProgressBar(spec.commandLine().getErr())) {
      predictions = Prediction.of(ReferenceCase.inGroups(groups), threads.executor(), progress);
    }
    List<GroupScore> scores =
        GroupScore.of(predictions, new GroupScore.Limits(medianLimit, missedLimit));
    ValidationTables.text(scores).forEach(spec.commandLine().getOut()::println);
    if (markdown != null) {
      Files.write(Main.withFolder(markdown), ValidationTables.markdown(scores));
    }
    if (csv != null) {
      Files.writeString(Main.withFolder(csv), ValidationTables.csv(predictions));
    }
    if (chart != null) {
      ValidationChart.write(predictions, Main.withFolder(chart));
    }
    if (publication != null) {
      publication.write(predictions);
    }
    return scores.stream().allMatch(GroupScore::passes) ? Main.DONE : Main.NOT_MET;
  }
}
