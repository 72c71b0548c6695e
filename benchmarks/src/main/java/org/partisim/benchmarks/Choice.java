package org.partisim.benchmarks;

import java.util.List;
import java.util.function.Function;

/** Picks what the user named on the command line. */
public final class Choice {
  private Choice() {}

  public static <T> T named(String name, List<T> all, Function<T, String> nameOf) {
    return all.stream()
        .filter(candidate -> nameOf.apply(candidate).equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    name + " is not one of " + all.stream().map(nameOf).toList()));
  }
}
