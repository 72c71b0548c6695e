package org.partisim.experiments.plan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.results.ResultFile;
import org.partisim.experiments.results.ResultFolder;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.sweep.Journal;
import org.partisim.experiments.sweep.LocalExecutor;
import org.partisim.experiments.sweep.Progress;
import org.partisim.model.capacity.Ceilings;
import org.partisim.model.capacity.MonthlyCost;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** Answers one of {@code plan}'s questions about a study, and writes the points that it tried. */
public final class Planner {
  public static final String PLAN_FILE = "plan.csv";
  public static final String CHOICE_FILE = "plan-choice.yaml";

  /**
   * What a plan came to.
   *
   * @param found whether something meets the goals
   * @param errors why simulations failed, if any did; a better answer may lie among their points
   */
  public record Answer(List<String> lines, boolean found, List<String> errors) {}

  private final Study study;
  private final String question;
  private final Search search;

  Planner(Study study, String question, Search search) {
    this.study = study;
    this.question = question;
    this.search = search;
  }

  /** Adds the loss of one broker to a study that has no fault, and says so. */
  public static Study withFault(Study study, Consumer<String> say) {
    return DefaultFault.addTo(study, say);
  }

  /**
   * Looks for the cheapest point of the study's sweep, or of the default space.
   *
   * @param sets the user's {@code --set} options, which the default space leaves alone
   */
  public static Planner cheapest(Study given, List<String> sets, Consumer<String> say) {
    boolean openEnded = given.sweptPaths().isEmpty();
    Study study = openEnded ? DefaultSpace.addTo(given, sets, say) : given;
    return new Planner(
        study,
        "cost",
        new CheapestSearch(
            study, openEnded, MonthlyCost::of, scenario -> Ceilings.of(scenario).rulesOut()));
  }

  /** Looks for the highest rate that the study's one cluster holds. */
  public static Planner highestRate(Study study) {
    requireOnePoint(study);
    return new Planner(study, "rate", new RateSearch(study));
  }

  /** Looks for the partition counts that suit a topic, by default the busiest. */
  public static Planner partitionRange(Study study, @Nullable String topicName) {
    requireOnePoint(study);
    Scenario scenario = study.point(0).scenario();
    TopicSpec topic =
        (topicName == null
                ? DefaultSpace.busiestTopic(scenario)
                : scenario.topics().stream()
                    .filter(each -> each.name().equals(topicName))
                    .findFirst())
            .orElseThrow(
                () ->
                    new BadInputException(
                        "--topic: the scenario has no topic '" + topicName + "'."));
    return new Planner(study, "partitions of " + topic.name(), new PartitionSearch(study, topic));
  }

  private static void requireOnePoint(Study study) {
    if (study.pointCount() > 1) {
      throw new BadInputException(
          "--find rate and --find partitions need one cluster, but the scenario sweeps "
              + String.join(" and ", study.sweptPaths())
              + ". Fix each with --set, or start from the "
              + CHOICE_FILE
              + " that plan writes.");
    }
  }

  /**
   * Searches, carrying on from saved runs if an earlier search was interrupted.
   *
   * @param tell takes what the user should hear about the folder
   */
  public Answer run(LocalExecutor executor, Path out, Progress progress, Consumer<String> tell)
      throws IOException {
    ResultFolder.Contents contents =
        new ResultFolder.Contents(
            "plan",
            study.name(),
            "plan " + question + "\n" + study.toYaml(),
            List.of(PLAN_FILE, CHOICE_FILE));
    try (ResultFolder folder = new ResultFolder(out, contents, tell)) {
      Search.Finding finding;
      List<Trial> trials;
      try (Journal journal = new Journal(folder.journal())) {
        Bench bench = new Bench(executor, journal, study.replications(), progress);
        finding = search.run(bench);
        trials = bench.trials();
      }
      folder.publish(drafts -> write(finding, trials, drafts));
      List<String> errors =
          trials.stream()
              .filter(Trial::hasError)
              .map(trial -> trial.summary().error())
              .distinct()
              .toList();
      if (errors.isEmpty()) {
        folder.markComplete();
      }
      return new Answer(finding.lines(), finding.choice() != null, errors);
    }
  }

  private static void write(Search.Finding finding, List<Trial> trials, Path folder)
      throws IOException {
    Trial choice = finding.choice();
    StringBuilder table = new StringBuilder(ResultFile.SUMMARY.header(finding.paths()));
    trials.stream()
        .sorted(
            Comparator.comparing(
                trial -> choice == null || trial.point().index() != choice.point().index()))
        .forEach(trial -> table.append(trial.summary().row()));
    Files.writeString(folder.resolve(PLAN_FILE), table);
    if (finding.study() != null) {
      Files.writeString(folder.resolve(CHOICE_FILE), finding.study().toYaml());
    }
  }
}
