package org.partisim.model.autoscale;

/** A wanted size, and why: "lag of 5200 records". */
public record Decision(int size, String reason) {
  public static Decision keep(Reading reading) {
    return new Decision(reading.size(), "");
  }
}
