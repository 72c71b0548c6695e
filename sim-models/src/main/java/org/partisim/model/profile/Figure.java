package org.partisim.model.profile;

import java.util.Locale;

/** A named number in a hardware profile. */
public interface Figure {
  /** The enum constant's name. */
  String name();

  Quantity quantity();

  String meaning();

  /** Its key in a profile file. */
  default String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
