package org.partisim.experiments.scenario.tree;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a mistyped one was meant to be. */
public final class Nearest {
  private static final int MOST_LISTED = 20;

  private Nearest() {}

  /** The closest name, if it is close enough to have been meant. */
  public static Optional<String> to(String typed, Collection<String> names) {
    return closest(typed, names)
        .filter(
            name ->
                distance(typed, name) <= allowance(Math.min(name.length(), typed.length()))
                    || overlap(typed, name));
  }

  /** The end of a message about an unknown name: the likely one, or else the choices. */
  public static String hint(String typed, Collection<String> names) {
    Optional<String> meant = to(typed, names);
    if (meant.isPresent()) {
      return "did you mean '" + meant.get() + "'?";
    }
    if (names.size() > MOST_LISTED) {
      return "the nearest is '" + closest(typed, names).orElseThrow() + "'";
    }
    return names.isEmpty() ? "there are none" : "expected one of " + String.join(", ", names);
  }

  /** A third of the letters may be wrong, or one of two; a single letter resembles any other. */
  private static int allowance(int letters) {
    return letters == 2 ? 1 : letters / 3;
  }

  private static Optional<String> closest(String typed, Collection<String> names) {
    String best = null;
    int least = Integer.MAX_VALUE;
    for (String name : names) {
      int distance = distance(typed, name);
      if (overlap(typed, name)) {
        distance = Math.min(distance, 3);
      }
      if (distance < least) {
        best = name;
        least = distance;
      }
    }
    return Optional.ofNullable(best);
  }

  /** Whether one name is a telling part of the other. */
  private static boolean overlap(String first, String second) {
    String a = fold(first);
    String b = fold(second);
    return Math.min(a.length(), b.length()) > 3 && (a.contains(b) || b.contains(a));
  }

  /** Edits between two names, a swap of neighbours being one; case and separators are free. */
  private static int distance(String first, String second) {
    String a = fold(first);
    String b = fold(second);
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int change = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(change, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }

  private static String fold(String name) {
    return CharMatcher.anyOf("-_. ")
        .removeFrom(Ascii.truncate(name, 100, ""))
        .toLowerCase(Locale.ROOT);
  }
}
