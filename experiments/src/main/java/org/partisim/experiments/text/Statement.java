package org.partisim.experiments.text;

import java.util.Comparator;
import java.util.List;

/** A sentence or two of an answer. */
public record Statement(Tone tone, String text) {
  /** What kind of news it is, from the most urgent. */
  public enum Tone {
    FAIL("FAIL: "),
    WARNING("! "),
    PASS("PASS: "),
    PLAIN("- "),
    /** A caveat, which comes after the tables. */
    NOTE("Note: ");

    final String lead;

    Tone(String lead) {
      this.lead = lead;
    }
  }

  public Statement {
    text = Words.sentence(Words.printable(text));
  }

  public static Statement fail(String text) {
    return new Statement(Tone.FAIL, text);
  }

  public static Statement pass(String text) {
    return new Statement(Tone.PASS, text);
  }

  public static Statement warning(String text) {
    return new Statement(Tone.WARNING, text);
  }

  public static Statement plain(String text) {
    return new Statement(Tone.PLAIN, text);
  }

  public static Statement note(String text) {
    return new Statement(Tone.NOTE, text);
  }

  /** In the order of their tones, so that a pass is never the headline above a warning. */
  public static List<Statement> worstFirst(List<Statement> statements) {
    return statements.stream().sorted(Comparator.comparing(Statement::tone)).toList();
  }
}
