package org.partisim.experiments.importer;

import java.util.Iterator;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Walks through pasted terminal output. */
final class Lines {
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;?]*[A-Za-z]");

  private Lines() {}

  /**
   * Offers each line, without colours and surrounding space, to a reader that says whether it was
   * one of its own.
   *
   * @return whether any was
   * @throws IllegalArgumentException with the line's number, if the reader throws one
   */
  static boolean read(Source source, Predicate<String> reader) {
    boolean any = false;
    Iterator<String> lines = source.text().lines().iterator();
    for (int number = 1; lines.hasNext(); number++) {
      String line = lines.next();
      try {
        any |=
            reader.test(
                (line.indexOf('\u001b') < 0 ? line : COLOUR.matcher(line).replaceAll("")).strip());
      } catch (NumberFormatException e) {
        throw new IllegalArgumentException("line " + number + ": a number is too large", e);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("line " + number + ": " + e.getMessage(), e);
      }
    }
    return any;
  }
}
