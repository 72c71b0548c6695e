package org.partisim.model.spec;

import java.util.Locale;

/** How enum constants are spelt in scenarios: {@code KRAFT_COMBINED} is {@code kraft-combined}. */
public final class Names {
  private Names() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
