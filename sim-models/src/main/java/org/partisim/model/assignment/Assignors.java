package org.partisim.model.assignment;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.partisim.model.spec.GroupConfig;
import org.partisim.model.spec.Setting;

/** Finds assignors by name: Kafka's own, then any that the class path provides. */
public final class Assignors {
  private static final Assignor RANGE = new Range();

  private static final ImmutableList<Assignor> CLASSIC =
      ImmutableList.of(
          RANGE,
          new RoundRobin(),
          new Sticky("sticky", false),
          new Sticky("cooperative-sticky", true));

  private static final ImmutableList<Assignor> REMOTE =
      ImmutableList.of(new Sticky("uniform", true), RANGE);

  private Assignors() {}

  /**
   * The assignor that a value of {@code partition.assignment.strategy} selects: the first of a list
   * of short or class names.
   *
   * @throws IllegalArgumentException listing the names, if any entry is unknown
   */
  public static Assignor classic(String list) {
    return all(list).get(0);
  }

  /** Whether a classic member rebalances cooperatively: only if all the listed assignors do. */
  public static boolean allCooperative(String list) {
    return all(list).stream().allMatch(Assignor::cooperative);
  }

  /**
   * The assignor that {@code group.remote.assignor} names.
   *
   * @throws IllegalArgumentException listing the names, if it is unknown
   */
  public static Assignor remote(String name) {
    return find(name, REMOTE);
  }

  /**
   * An assignor of either protocol.
   *
   * @throws IllegalArgumentException listing the names, if it is unknown
   */
  public static Assignor any(String name) {
    return find(name, Stream.concat(CLASSIC.stream(), REMOTE.stream()).distinct().toList());
  }

  private static List<Assignor> all(String list) {
    return Splitter.on(',').splitToStream(list).map(name -> find(name, CLASSIC)).toList();
  }

  private static Assignor find(String name, List<Assignor> builtIn) {
    String wanted = essence(name);
    // Searching the class path slows start-up, so it waits until Kafka's names have missed.
    Iterable<Assignor> known = Iterables.concat(builtIn, ServiceLoader.load(Assignor.class));
    List<String> names = new ArrayList<>();
    for (Assignor assignor : known) {
      if (essence(assignor.name()).equals(wanted)
          || assignor.getClass().getName().equals(name.strip())) {
        return assignor;
      }
      names.add(assignor.name());
    }
    throw new IllegalArgumentException(
        "no assignor '" + name.strip() + "'; the assignors are " + String.join(", ", names));
  }

  /** Makes {@code round-robin}, librdkafka's {@code roundrobin} and Kafka's class name equal. */
  private static String essence(String name) {
    return name.strip()
        .toLowerCase(Locale.ROOT)
        .replaceAll("^(class )?org\\.apache\\.kafka\\..*\\.|assignor$|[-_]", "");
  }

  /** The assignor that a group's settings choose. */
  public static Assignor of(GroupConfig group) {
    return group.classic()
        ? classic(group.consumer().text(Setting.ASSIGNMENT_STRATEGY))
        : remote(group.consumer().text(Setting.GROUP_REMOTE_ASSIGNOR));
  }
}
