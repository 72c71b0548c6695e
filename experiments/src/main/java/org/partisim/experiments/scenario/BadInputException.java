package org.partisim.experiments.scenario;

import java.util.function.Function;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.Invalid;

/** The user's input can't be used. The message is ready to print, and the exit status is 2. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Runs a reading, and throws all that it found wrong as one message. */
  static <T> T unlessValid(Function<Findings, T> reading) {
    Findings findings = new Findings();
    try {
      T result = reading.apply(findings);
      if (findings.problems().isEmpty()) {
        return result;
      }
    } catch (Invalid e) {
      throw new BadInputException(findings.report(), e);
    }
    throw new BadInputException(findings.report());
  }
}
