package org.partisim.experiments.plan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.results.ResultFile;
import org.partisim.experiments.results.ResultFolder;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.sweep.Journal;
import org.partisim.experiments.sweep.LocalExecutor;
import org.partisim.experiments.sweep.Progress;
import org.partisim.model.capacity.Bill;
import org.partisim.model.capacity.Ceilings;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** Answers one of {@code plan}'s questions about a study, and writes the points that it tried. */
public final class Planner {

  /**
   * What a plan came to.
   *
   * @param found whether something meets the goals
   * @param errors why simulations failed, if any did; a better answer may lie among their points
   * @param table the file of the points tried
   * @param choice the file of the choice as a scenario, if one was written
   */
  public record Answer(
      List<String> lines, boolean found, List<String> errors, Path table, Optional<Path> choice) {}

  private final Study study;
  private final String name;
  private final String subject;
  private final Search search;

  /**
   * Sets a search up.
   *
   * @param name starts its files' names, so that each question's answer stays beside the others
   * @param subject what else, beside the study, decides its runs
   */
  Planner(Study study, String name, String subject, Search search) {
    this.study = study;
    this.name = name;
    this.subject = subject;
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
    int givenBrokers = given.point(0).scenario().cluster().brokers();
    Function<Scenario, Optional<String>> rulesOut =
        scenario ->
            Ceilings.of(scenario)
                .rulesOut()
                .or(
                    () ->
                        openEnded
                            ? DefaultSpace.rulesOut(scenario, givenBrokers)
                            : Optional.empty());
    return new Planner(
        study,
        "plan",
        "",
        new CheapestSearch(
            study, openEnded, scenario -> Bill.estimate(scenario).total(), rulesOut));
  }

  /** Looks for the highest rate that the study's one cluster holds. */
  public static Planner highestRate(Study study) {
    requireOnePoint(study);
    return new Planner(study, "plan-rate", "", new RateSearch(study));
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
    return new Planner(study, "plan-partitions", topic.name(), new PartitionSearch(study, topic));
  }

  private static void requireOnePoint(Study study) {
    if (study.pointCount() > 1) {
      throw new BadInputException(
          "--find rate and --find partitions need one cluster, but the scenario sweeps "
              + String.join(" and ", study.sweptPaths())
              + ". Fix each with --set, or start from the plan-choice.yaml that plan writes.");
    }
  }

  /**
   * Searches, carrying on from saved runs if an earlier search was interrupted.
   *
   * @param tell takes what the user should hear about the folder
   */
  public Answer run(LocalExecutor executor, Path out, Progress progress, Consumer<String> tell)
      throws IOException {
    String table = name + ".csv";
    String choice = name + "-choice.yaml";
    String question = String.join("\n", name, subject, study.toYaml());
    ResultFolder.Contents contents =
        new ResultFolder.Contents(name, study.name(), question, List.of(table, choice));
    try (ResultFolder folder = new ResultFolder(out, contents, tell)) {
      Search.Finding finding;
      List<Trial> trials;
      try (Journal journal = new Journal(folder.journal())) {
        Bench bench = new Bench(executor, journal, study.replications(), progress);
        finding = search.run(bench);
        trials = bench.trials();
      }
      folder.publish(
          drafts -> write(finding, trials, drafts.resolve(table), drafts.resolve(choice)));
      List<String> errors =
          trials.stream()
              .filter(Trial::hasError)
              .map(trial -> trial.summary().error())
              .distinct()
              .toList();
      if (errors.isEmpty()) {
        folder.markComplete();
      }
      return new Answer(
          finding.lines(),
          finding.choice() != null,
          errors,
          out.resolve(table),
          Optional.ofNullable(finding.study()).map(written -> out.resolve(choice)));
    }
  }

  private static void write(
      Search.Finding finding, List<Trial> trials, Path tableFile, Path choiceFile)
      throws IOException {
    Trial choice = finding.choice();
    StringBuilder table = new StringBuilder(ResultFile.SUMMARY.header(finding.paths()));
    trials.stream()
        .sorted(
            Comparator.comparing(
                trial -> choice == null || trial.point().index() != choice.point().index()))
        .forEach(trial -> table.append(trial.summary().row()));
    Files.writeString(tableFile, table);
    if (finding.study() != null) {
      Files.writeString(choiceFile, finding.study().toYaml());
    }
  }
}
