package org.partisim.model.result;

/**
 * One resource of a run. A name that does not apply is empty.
 *
 * @param entry the scenario's producer, group or topic entry that it belongs to
 * @param process the server or client that has it; empty for a machine that all share
 * @param peer the broker that it fetches from
 */
public record ResourceId(ResourceKind kind, String entry, String process, String peer) {
  public static ResourceId ofServer(ResourceKind kind, String process) {
    return new ResourceId(kind, "", process, "");
  }

  public static ResourceId ofEntry(ResourceKind kind, String entry) {
    return new ResourceId(kind, entry, "", "");
  }
}
