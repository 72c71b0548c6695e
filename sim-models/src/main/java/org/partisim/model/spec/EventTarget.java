package org.partisim.model.spec;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What an event acts on.
 *
 * @param number of a broker, controller or zone, from 1; 0 leaves the choice of server to the run
 * @param name of a group, topic or producer entry
 */
public record EventTarget(Kind kind, int number, String name) {
  /** The cluster as a whole. */
  public static final EventTarget CLUSTER = new EventTarget(Kind.CLUSTER, 0, "");

  private static final Pattern SERVERS =
      Pattern.compile("(broker|controller|zone(?=.))(?:[-_ ]?([1-9]\\d{0,5}))?");

  /** The kinds of target. */
  public enum Kind {
    CLUSTER,
    BROKER,
    CONTROLLER,
    ZONE,
    GROUP,
    TOPIC,
    PRODUCER
  }

  public static EventTarget numbered(Kind kind, int number) {
    return new EventTarget(kind, number, "");
  }

  public static EventTarget named(Kind kind, String name) {
    return new EventTarget(kind, 0, name);
  }

  /** Reads {@code broker}, {@code controller}, {@code broker-2}, {@code zone-1} and the like. */
  public static Optional<EventTarget> ofServers(String text) {
    Matcher parts = SERVERS.matcher(text.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        numbered(
            Kind.valueOf(parts.group(1).toUpperCase(Locale.ROOT)),
            parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2))));
  }

  /** Whether the run picks the server, as for a plain {@code broker} or {@code controller}. */
  public boolean isOpen() {
    return number == 0 && (kind == Kind.BROKER || kind == Kind.CONTROLLER);
  }

  /** As it is written in a scenario. */
  @Override
  public String toString() {
    return switch (kind) {
      case CLUSTER, GROUP, TOPIC, PRODUCER -> name;
      case BROKER, CONTROLLER, ZONE -> number == 0 ? Names.of(kind) : Names.of(kind) + "-" + number;
    };
  }
}
