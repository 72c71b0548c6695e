package org.partisim.experiments.compare;

import com.google.common.base.Ascii;
import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.partisim.experiments.page.Pages;
import org.partisim.experiments.report.ErrorNotes;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.results.Estimate;
import org.partisim.experiments.results.ResultFolder;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Answer;
import org.partisim.experiments.text.Listing;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Statement;
import org.partisim.experiments.text.Words;

/** What {@code compare} makes of two designs' results: the answer, its data and its files. */
public final class Comparison {
  public static final String PAGE_FILE = "compare.html";
  private static final String TABLE_FILE = "compare.csv";
  private static final int MOST_ROWS = 14;
  private static final int MOST_PAIRS_TOLD = 12;

  /** The answer as {@code --format json} gives it. */
  record Data(String a, String b, boolean passes, List<Statement> answer, List<PairData> points) {}

  record PairData(
      Map<String, String> values,
      boolean aPasses,
      boolean bPasses,
      List<InputChange> inputs,
      List<LimitData> limits,
      List<ChangeData> changes) {}

  record LimitData(String figure, boolean met, String text) {}

  record ChangeData(
      String figure,
      double a,
      double b,
      double change,
      double ci95,
      double relative,
      boolean paired,
      Change.Effect effect) {
    static ChangeData of(Change change) {
      Estimate by = change.difference();
      return new ChangeData(
          change.path().toString(),
          change.a(),
          change.b(),
          by.mean(),
          by.halfWidth(),
          change.relative(),
          change.paired(),
          change.effect());
    }
  }

  final Side a;
  final Side b;
  final List<Pairing> pairs = new ArrayList<>();

  /**
   * Pairs the points that have the same swept values, or each of one side with the other's only
   * one.
   *
   * @throws BadInputException if no points pair up
   */
  public Comparison(Side a, Side b, List<ChangeLimit> limits) {
    this.a = a;
    this.b = b;
    for (Side.Chosen before : a.chosen()) {
      for (Side.Chosen after : b.chosen()) {
        if (before.values().isEmpty()
            || after.values().isEmpty()
            || before.values().equals(after.values())) {
          pairs.add(new Pairing(before, after, limits));
        }
      }
    }
    if (pairs.isEmpty()) {
      throw noCommonPoint(a.stored().study(), b.stored().study());
    }
  }

  /** Says that two sweeps cannot be paired, and what to do. */
  public static BadInputException noCommonPoint(Study a, Study b) {
    return new BadInputException(
        "The two have no point in common: A sweeps %s, and B sweeps %s. Choose a value of each with --set."
            .formatted(Words.list(a.sweptPaths()), Words.list(b.sweptPaths())));
  }

  /** Whether everything was simulated, and every limit is met. */
  public boolean succeeds() {
    return pairs.stream().allMatch(pair -> !pair.hasError() && pair.meetsLimits());
  }

  public Answer answer() {
    List<Statement> statements = new ArrayList<>();
    List<Listing> tables = new ArrayList<>();
    Pairing first = pairs.get(0);
    if (pairs.size() == 1) {
      statements.addAll(first.statements());
      tables.addAll(List.of(first.inputTable(MOST_ROWS), first.changeTable(MOST_ROWS)));
    } else {
      statements.addAll(acrossPairs());
      tables.add(first.inputTable(MOST_ROWS));
    }
    if (first.inputs.isEmpty()) {
      statements.add(Statement.plain("The inputs are the same"));
    }
    statements.add(Statement.note(names()));
    statements.addAll(notes());
    return new Answer(statements, tables);
  }

  /** Each pair's failures, in A as in B, and its first sentence. The pairs that fail come first. */
  private List<Statement> acrossPairs() {
    List<Statement> all = new ArrayList<>();
    for (Pairing pair : pairs) {
      pair.statements().stream()
          .filter(each -> each.tone() != Statement.Tone.PASS)
          .forEach(
              each ->
                  all.add(
                      new Statement(
                          each.tone(), "With " + pair.name + ": " + Words.continued(each.text()))));
    }
    if (!pairs.get(0).limits.isEmpty() && succeeds()) {
      all.add(Statement.pass("Every limit is met at all " + Numbers.count(pairs.size(), "point")));
    }
    List<Statement> told =
        new ArrayList<>(
            Statement.worstFirst(all).subList(0, Math.min(all.size(), MOST_PAIRS_TOLD)));
    if (told.size() < all.size()) {
      told.add(Statement.plain("The page has all " + Numbers.count(pairs.size(), "point")));
    }
    return told;
  }

  String names() {
    return "A is " + a.name() + ", and B is " + b.name() + ".";
  }

  List<Statement> notes() {
    List<String> notes = new ArrayList<>(List.of(basis(pairs.get(0))));
    if (a.stored().isOfFirstRelease() != b.stored().isOfFirstRelease()) {
      notes.add(
          (a.stored().isOfFirstRelease() ? "A" : "B")
              + " was simulated by release 1.0.0, so some changes come from the model and not from the design. Compare its scenario.yaml to leave those out.");
    }
    if (pairs.size() < Math.max(a.chosen().size(), b.chosen().size())) {
      notes.add("Points that only one of the two has are left out.");
    }
    return Lists.transform(notes, Statement::note);
  }

  private static String basis(Pairing pair) {
    int runsA = pair.a.summary().replications();
    int runsB = pair.b.summary().replications();
    if (runsA == 1 && runsB == 1) {
      return "Each is a single run, so any small change may be noise. Run them with --set replications=5 to tell.";
    }
    return pair.changes.stream().anyMatch(Change::paired)
        ? "The intervals come from "
            + Math.min(runsA, runsB)
            + " pairs of runs that share their random traffic."
        : "The runs cannot be paired, so the intervals are wider than they need be.";
  }

  public Object data() {
    List<PairData> points = new ArrayList<>();
    for (Pairing pair : pairs) {
      points.add(
          new PairData(
              pair.values(),
              pair.verdictA.passes(),
              pair.verdictB.passes(),
              pair.inputs,
              Lists.transform(
                  pair.limits,
                  check ->
                      new LimitData(
                          check.change().path().toString(), check.isMet(), ChangeText.of(check))),
              Lists.transform(pair.changes, ChangeData::of)));
    }
    return new Data(a.name(), b.name(), succeeds(), answer().statements(), points);
  }

  /** Writes the page and the table of all changes. */
  public void write(Path out, Consumer<String> tell) throws IOException {

    String question =
        a.stored().study().toYaml() + b.stored().study().toYaml() + answer().statements();
    try (ResultFolder folder =
        new ResultFolder(
            out,
            new ResultFolder.Contents(
                "compare", "comparison", question, List.of(PAGE_FILE, TABLE_FILE)),
            tell)) {
      folder.publish(
          drafts -> {
            Pages.write("compare/compare.jte", this, drafts.resolve(PAGE_FILE));
            Files.writeString(drafts.resolve(TABLE_FILE), table());
          });
    }
  }

  private String table() {
    Csv rows =
        new Csv()
            .texts(
                List.of("point", "figure", "a", "b", "change", "change_ci95", "relative", "effect"))
            .endRow();
    for (Pairing pair : pairs) {
      for (ChangeData change : Lists.transform(pair.changes, ChangeData::of)) {
        rows.text(Joiner.on(", ").withKeyValueSeparator('=').join(pair.values()))
            .text(change.figure)
            .number(change.a)
            .number(change.b)
            .number(change.change);
        rows.number(change.ci95)
            .number(change.relative)
            .text(Ascii.toLowerCase(change.effect.name()))
            .endRow();
      }
    }
    return rows.toString();
  }

  Listing errors() {
    return new ErrorNotes(List.of(pairs.get(0).a.scenario(), pairs.get(0).b.scenario()))
        .table(Lists.transform(pairs.get(0).headlines(), Change::metric));
  }
}
