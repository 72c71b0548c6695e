package org.partisim.experiments.compare;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.partisim.experiments.report.PointText;
import org.partisim.experiments.report.Reason;
import org.partisim.experiments.report.SweptPath;
import org.partisim.experiments.results.Verdict;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.experiments.scenario.Scope;
import org.partisim.experiments.text.Listing;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Statement;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Unit;

/** A point of A beside its counterpart in B. */
final class Pairing {
  /** What the first sentence is about, in this order. */
  private static final ImmutableList<Metric> HEADLINES =
      ImmutableList.<Metric>builder()
          .add(
              Metric.MONTHLY_COST_USD,
              Metric.PRODUCE_LATENCY_P99_MS,
              Metric.END_TO_END_LATENCY_P99_MS)
          .add(Metric.PRODUCED_MB_PER_S, Metric.HEADROOM, Metric.LOST_RECORDS)
          .addAll(PointText.LENGTHS)
          .build();

  /** What is compared for each topic and group, where there are several. */
  private static final ImmutableList<Metric> OF_ENTRIES =
      ImmutableList.of(
          Metric.PRODUCE_LATENCY_P99_MS, Metric.END_TO_END_LATENCY_P99_MS, Metric.MAX_LAG_RECORDS);

  /** Without autoscaling, these only repeat the number of processes. */
  private static final ImmutableList<Metric> RUNNING_TIMES =
      ImmutableList.of(Metric.BROKER_HOURS, Metric.CONSUMER_HOURS);

  /** A smaller change is left out of the first sentence, however sure it is. */
  private static final double WORTH_TELLING = 0.01;

  /** Empty without a sweep. */
  final String name;

  final Side.Chosen a;
  final Side.Chosen b;
  final Verdict verdictA;
  final Verdict verdictB;
  final List<InputChange> inputs;

  /** The largest first. */
  final List<Change> changes = new ArrayList<>();

  final List<ChangeLimit.Check> limits;

  Pairing(Side.Chosen a, Side.Chosen b, List<ChangeLimit> limits) {
    this.a = a;
    this.b = b;
    name = SweptPath.describe(values());
    verdictA = Verdict.of(a.summary(), a.study().goals());
    verdictB = Verdict.of(b.summary(), b.study().goals());
    inputs = InputChange.between(a, b);
    this.limits = limits.stream().map(limit -> limit.check(a.summary(), b.summary())).toList();
    paths().stream().map(this::change).filter(Change::exists).forEach(changes::add);
    changes.sort(Comparator.comparingDouble(Change::size).reversed());
  }

  /** The value of each swept path. */
  Map<String, String> values() {
    return a.values().isEmpty() ? b.values() : a.values();
  }

  private Change change(ResultPath path) {
    return Change.of(path, a.summary(), b.summary());
  }

  /** Without events the phases are all the same, and without a blocked send so are the waits. */
  private List<ResultPath> paths() {
    boolean phases = !a.scenario().events().isEmpty() || !b.scenario().events().isEmpty();
    boolean scaled = a.scenario().isAutoscaled() || b.scenario().isAutoscaled();
    List<ResultPath> paths = new ArrayList<>();
    Column.ALL.stream()
        .filter(column -> phases || column.phase() == Column.Phase.WHOLE)
        .filter(column -> scaled || !RUNNING_TIMES.contains(column.metric()))
        .forEach(column -> paths.add(ResultPath.of(column)));
    for (Scope scope : List.of(Scope.TOPIC, Scope.GROUP)) {
      Set<String> shared =
          Sets.intersection(
              new LinkedHashSet<>(a.summary().entries(scope)),
              Set.copyOf(b.summary().entries(scope)));
      for (String entry : shared.size() > 1 ? shared : Set.<String>of()) {
        OF_ENTRIES.forEach(metric -> paths.add(new ResultPath(scope, entry, Column.of(metric))));
      }
    }
    Set<ResultPath> repeats = new HashSet<>();
    for (ResultPath path : paths) {
      ResultPath whole = path.with(path.column().wholeWait());
      if (!whole.equals(path) && whole(path).equals(path)) {
        repeats.add(whole);
      }
    }
    paths.removeAll(repeats);
    return paths;
  }

  /** The latency with the wait behind a blocked send, if both sides have it and it says more. */
  private ResultPath whole(ResultPath path) {
    Change plain = change(path);
    Change whole = change(path.with(path.column().wholeWait()));
    boolean saysMore =
        whole.a() > (1 + WORTH_TELLING) * plain.a() || whole.b() > (1 + WORTH_TELLING) * plain.b();
    return saysMore && whole.difference().exists() ? whole.path() : path;
  }

  /** The figures of the first sentence, as far as both sides have them. */
  List<Change> headlines() {
    return HEADLINES.stream()
        .map(metric -> change(whole(ResultPath.of(Column.of(metric)))))
        .filter(change -> change.difference().exists() && (change.a() != 0 || change.b() != 0))
        .toList();
  }

  /** A limit also guards against a B that no longer works at all. */
  boolean meetsLimits() {
    return limits.isEmpty()
        || (limits.stream().allMatch(ChangeLimit.Check::isMet)
            && (verdictB.passes() || !verdictA.passes()));
  }

  boolean hasError() {
    return verdictA.hasError() || verdictB.hasError();
  }

  List<Statement> statements() {
    List<Statement> statements = new ArrayList<>();
    for (Reason reason : Reason.of(verdictB, b.summary().remarks(), b.scenario())) {
      statements.add(Statement.fail("In B, " + Words.continued(reason.text())));
    }
    for (ChangeLimit.Check check : limits) {
      statements.add(
          new Statement(
              check.isMet() ? Statement.Tone.PASS : Statement.Tone.FAIL, ChangeText.of(check)));
    }
    statements.sort(Comparator.comparing(Statement::tone));
    if (!hasError()) {
      int afterFailures =
          (int) statements.stream().filter(each -> each.tone() == Statement.Tone.FAIL).count();
      statements.add(afterFailures, Statement.plain(summary()));
    }
    for (Reason reason : Reason.of(verdictA, a.summary().remarks(), a.scenario())) {
      statements.add(Statement.warning("In A, " + Words.continued(reason.text())));
    }
    return statements;
  }

  /** "B costs 40% less; its p99 produce latency is 42 ms higher." */
  String summary() {
    Map<Boolean, List<Change>> told =
        headlines().stream()
            .collect(
                Collectors.partitioningBy(
                    change -> change.isClear() && change.size() >= WORTH_TELLING));
    List<String> clauses =
        new ArrayList<>(Lists.transform(requireNonNull(told.get(true)), ChangeText::clause));
    List<String> noise = new ArrayList<>();
    List<String> same = new ArrayList<>();
    for (Change change : requireNonNull(told.get(false))) {
      (change.effect() == Change.Effect.WITHIN_NOISE ? noise : same).add(change.metric().label());
    }
    if (changes.stream().allMatch(change -> change.effect() == Change.Effect.SAME)) {
      return "B gives the same figures as A.";
    }
    if (!clauses.isEmpty() && clauses.get(0).startsWith("its ")) {
      clauses.set(0, "B's" + clauses.get(0).substring(3));
    }
    return (clauses.isEmpty()
            ? "No headline figure of B is clearly different."
            : String.join("; ", clauses) + ".")
        + (noise.isEmpty()
            ? ""
            : noise.size() == 1
                ? " The change in " + noise.get(0) + " is within noise."
                : " The changes in " + Words.list(noise) + " are within noise.")
        + (same.isEmpty()
            ? ""
            : " Its "
                + Words.list(same)
                + (same.size() == 1 ? " stays" : " stay")
                + " within 1% of A's.");
  }

  Listing inputTable(int limit) {
    Listing table =
        new Listing("Inputs that differ").textColumn("Input").textColumn("A").textColumn("B");
    inputs.stream().limit(limit).forEach(input -> table.row(input.path(), input.a(), input.b()));
    if (inputs.size() > limit) {
      table.note(
          "The first %d of %s. The page has them all."
              .formatted(limit, Numbers.whole(inputs.size())));
    }
    return table;
  }

  /** The largest clear changes and the headline figures, or with a limit that allows it, all. */
  Listing changeTable(int limit) {
    List<Change> changed =
        changes.stream().filter(change -> change.effect() != Change.Effect.SAME).toList();
    Set<Change> shown = new HashSet<>(changed.size() <= limit ? changed : headlines());
    changed.stream()
        .filter(Change::isClear)
        .takeWhile(change -> shown.size() < limit)
        .forEach(shown::add);
    Listing table =
        new Listing("Changes, the largest first")
            .textColumn("Figure")
            .numberColumn("A", "")
            .numberColumn("B", "")
            .amountColumn("Change", Unit.SHARE)
            .numberColumn("By", "")
            .textColumn("B is");
    changed.stream().filter(shown::contains).forEach(change -> table.row(ChangeText.cells(change)));
    long left = changed.stream().filter(change -> !shown.contains(change)).count();
    if (changes.stream().anyMatch(change -> !Double.isNaN(change.difference().halfWidth()))) {
      table.note("After ± is half the 95% interval of the change.");
    }
    table.note(
        (left > 0
                ? Numbers.count(left, "other change")
                    + (left == 1 ? " is" : " are")
                    + " on the page, and "
                : "")
            + Numbers.count(changes.size() - changed.size(), "figure")
            + " did not change.");
    return table;
  }
}
