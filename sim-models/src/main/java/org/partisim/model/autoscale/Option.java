package org.partisim.model.autoscale;

/**
 * One option of a policy.
 *
 * @param name as written in a scenario, with {@code N} in place of a list index
 * @param defaultValue as it would be written; empty if leaving it out has a meaning of its own
 */
public record Option(String name, Type type, String defaultValue, String meaning) {
  /** How the value is written. */
  public enum Type {
    /** A whole number, 0 or more. */
    COUNT,
    /** A whole number, 1 or more. */
    POSITIVE,
    /** From 0 to 1, or a percentage. */
    FRACTION,
    /** A time with its unit. */
    TIME,
    /** A number of seconds as in Kubernetes, or a time with its unit. */
    SECONDS,
    /** Bytes per second, with the unit. */
    BYTE_RATE,
    FLAG,
    TEXT
  }
}
