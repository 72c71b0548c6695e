package org.partisim.experiments.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What a command tells its user: the statements that answer the question, and a few tables. */
public record Answer(List<Statement> statements, List<Listing> tables) {
  public Answer {
    statements = List.copyOf(statements);
    tables = tables.stream().filter(table -> !table.isEmpty()).toList();
  }

  /** The statements that come before the tables. */
  public List<Statement> lead() {
    return statements.stream().filter(each -> each.tone() != Statement.Tone.NOTE).toList();
  }

  public List<Statement> notes() {
    return statements.stream().filter(each -> each.tone() == Statement.Tone.NOTE).toList();
  }

  /** For a terminal. */
  public List<String> lines() {
    return joined(each -> Words.paragraph(each.tone().lead, each.text()), Listing::lines);
  }

  /** For a pull request. */
  public List<String> markdown() {
    return joined(each -> List.of(item(each)), Listing::markdown);
  }

  private static String item(Statement statement) {
    String lead =
        switch (statement.tone()) {
          case FAIL, PASS -> "**" + statement.tone().lead.strip() + "** ";
          case WARNING -> "**Warning:** ";
          case NOTE -> statement.tone().lead;
          case PLAIN -> "";
        };
    return "- " + lead + Words.markdown(statement.text());
  }

  private List<String> joined(
      Function<Statement, List<String>> statement, Function<Listing, List<String>> table) {
    List<List<String>> blocks = new ArrayList<>();
    blocks.add(lead().stream().map(statement).flatMap(List::stream).toList());
    tables.forEach(each -> blocks.add(table.apply(each)));
    blocks.add(notes().stream().map(statement).flatMap(List::stream).toList());
    List<String> lines = new ArrayList<>();
    for (List<String> block : blocks) {
      if (!lines.isEmpty() && !block.isEmpty()) {
        lines.add("");
      }
      lines.addAll(block);
    }
    return lines;
  }
}
