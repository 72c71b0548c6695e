package org.partisim.experiments.plan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.page.Pages;
import org.partisim.experiments.report.ErrorNotes;
import org.partisim.experiments.results.ResultFolder;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.sweep.Executor;
import org.partisim.experiments.sweep.Journal;
import org.partisim.experiments.sweep.Progress;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Statement;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.TopicSpec;

/** Answers one of {@code plan}'s questions about a study, and writes the files that go with it. */
public final class Planner {
  /** What the page's template asks for. */
  record View(Study study, Plan plan, String name) {}

  private final Study study;
  private final Loss loss;
  private final String name;
  private final String subject;
  private final Search search;

  /**
   * Sets a search up.
   *
   * @param name starts its files' names, so that each question's answer stays beside the others
   * @param subject what else, beside the study and the loss, decides its runs
   */
  private Planner(Study study, Loss loss, String name, String subject, Search search) {
    this.study = study;
    this.loss = loss;
    this.name = name;
    this.subject = subject;
    this.search = search;
  }

  /**
   * Looks for the cheapest point of the study's sweep, or of the default space.
   *
   * @param lose null for a broker, unless the scenario has a fault of its own
   * @param sets the user's {@code --set} options, whose paths are not searched
   */
  public static Planner cheapest(Study study, Loss.@Nullable Kind lose, List<String> sets) {
    Loss loss = new Loss(study, lose);
    Predicate<String> fixed =
        path ->
            sets.stream().anyMatch(set -> set.startsWith(path + "=") || set.startsWith(path + "."));
    Search search =
        new CheapestSearch(study, fixed, new Arithmetic(loss, study.goals()).allowedLoad());
    return new Planner(
        study,
        loss,
        "plan",
        sets.stream().map(set -> set.split("=", 2)[0]).sorted().toList().toString(),
        search);
  }

  /** Looks for the highest rate that the study's one cluster holds. */
  public static Planner highestRate(Study study, Loss.@Nullable Kind lose) {
    requireOnePoint(study);
    return new Planner(study, new Loss(study, lose), "plan-rate", "", new RateSearch(study));
  }

  /** Looks for the partition counts that suit a topic, by default the busiest. */
  public static Planner partitionCounts(
      Study study, Loss.@Nullable Kind lose, @Nullable String topicName) {
    requireOnePoint(study);
    Scenario scenario = study.point(0).scenario();
    TopicSpec topic =
        SearchSpace.busiest(
                scenario.topics().stream()
                    .filter(each -> topicName == null || each.name().equals(topicName))
                    .toList(),
                scenario)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "--topic: the scenario has no topic '" + topicName + "'."));
    return new Planner(
        study,
        new Loss(study, lose),
        "plan-partitions",
        topic.name(),
        new PartitionSearch(study, topic));
  }

  private static void requireOnePoint(Study study) {
    if (study.pointCount() > 1) {
      throw new BadInputException(
          "--find rate and --find partitions need one cluster, but the scenario sweeps "
              + String.join(" and ", study.sweptPaths())
              + ". Fix each with --set, or start from the plan-choice.yaml that plan writes.");
    }
  }

  public String tableFile() {
    return name + ".csv";
  }

  public String pageFile() {
    return name + ".html";
  }

  public String choiceFile() {
    return name + "-choice.yaml";
  }

  /**
   * Searches, carrying on from saved runs if an earlier search was interrupted.
   *
   * @param tell takes what the user should hear about the folder
   * @param log takes a line for each design that has been simulated
   */
  public Plan run(
      Executor executor, Path out, Progress progress, Consumer<String> tell, Consumer<String> log)
      throws IOException {
    String question = String.join("\n", name, subject, loss.added().name(), study.toYaml());
    ResultFolder.Contents contents =
        new ResultFolder.Contents(
            name, study.name(), question, List.of(tableFile(), pageFile(), choiceFile()));
    try (ResultFolder folder = new ResultFolder(out, contents, tell)) {
      Plan plan;
      try (Journal journal = new Journal(folder.journal())) {
        Evaluator evaluator = new Evaluator(executor, journal, progress);
        plan = search.run(new Judge(evaluator, loss, study.goals(), search::counts, log));
        addNotes(plan, evaluator.runCount());
      }
      folder.publish(drafts -> write(plan, drafts));
      if (plan.errors().isEmpty()) {
        folder.markComplete();
      }
      return plan;
    }
  }

  private void addNotes(Plan plan, int runs) {
    plan.errors()
        .forEach(
            error ->
                plan.say(
                    Statement.warning(
                        "A design could not be judged, and might be the answer: " + error)));
    if (loss.added() != Loss.Kind.NONE) {
      plan.say(
          Statement.note(
              "Each design has to pass once the loss of a %s has settled; --lose takes broker, zone or none."
                  .formatted(Names.of(loss.added()))));
    }
    if (study.goals().isEmpty()) {
      plan.say(
          Statement.note(
              "The scenario has no goals, so a design passes as long as nothing breaks down"));
    }
    study.notices().forEach(notice -> plan.say(Statement.note(notice)));
    List<Metric> judged = new ArrayList<>(List.of(Metric.HEADROOM));
    study.goals().forEach(goal -> judged.add(goal.path().metric()));
    plan.say(
        Statement.note(
            (runs == 0
                    ? "Arithmetic alone decided this."
                    : "This took " + Numbers.count(runs, "run") + ".")
                + new ErrorNotes(List.of(study.point(0).scenario()))
                    .sentence(judged)
                    .filter(text -> plan.hasChoice())
                    .map(" "::concat)
                    .orElse("")));
  }

  private void write(Plan plan, Path folder) throws IOException {
    Files.writeString(folder.resolve(tableFile()), plan.table());
    Pages.write("plan/plan.jte", new View(study, plan, name), folder.resolve(pageFile()));
    if (plan.hasChoice()) {
      Files.writeString(folder.resolve(choiceFile()), plan.choiceYaml());
    }
  }
}
