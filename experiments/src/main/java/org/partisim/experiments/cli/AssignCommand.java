package org.partisim.experiments.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.model.assignment.Assignor;
import org.partisim.model.assignment.Assignors;
import org.partisim.model.assignment.Roster;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "assign",
    description =
        "Print which consumer gets which partition, as CSV. Consumers are numbered in the order of their member ids.")
final class AssignCommand implements Runnable {
  private static final int MOST_PARTITIONS = 5_000_000;
  private static final int MOST_CONSUMERS = 100_000;
  private static final int IDLE_NAMED = 10;

  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--strategy",
      paramLabel = "S",
      description =
          "range (the default), round-robin, sticky, cooperative-sticky, uniform, or a class name.")
  private String strategy = "range";

  @Option(
      names = "--topic",
      required = true,
      arity = "1..*",
      split = ",",
      paramLabel = "NAME=PARTITIONS",
      description = "A topic that every consumer reads.")
  private List<String> topics = new ArrayList<>();

  @Option(
      names = "--consumers",
      required = true,
      paramLabel = "N",
      description = "Members of the group.")
  private int consumers;

  @Option(
      names = "--to",
      paramLabel = "M",
      description =
          "Change to M members, at the end of the order, and add each partition's previous consumer.")
  private @Nullable Integer to;

  @Override
  public void run() {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    Assignor assignor = assignor();
    Map<String, Integer> sizes = topicSizes();
    int[] counts = Ints.toArray(sizes.values());
    int[] before =
        assignor.assign(Roster.of(counts, checked("--consumers", consumers), new int[0]));
    int members = to == null ? consumers : checked("--to", to);
    int[] staying =
        Arrays.stream(before).map(owner -> owner < members ? owner : Roster.NOBODY).toArray();
    int[] after = to == null ? before : assignor.assign(Roster.of(counts, members, staying));
    print(out, sizes, before, after);
    if (to != null) {
      long moved = IntStream.range(0, after.length).filter(p -> before[p] != after[p]).count();
      err.println(
          "Going from "
              + consumers
              + " to "
              + to
              + " consumers moves "
              + moved
              + " of "
              + after.length
              + " partitions.");
    }
    pointOutIdle(err, members, after);
  }

  private Assignor assignor() {
    try {
      return Assignors.any(strategy);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("--strategy: " + e.getMessage(), e);
    }
  }

  private static int checked(String option, int members) {
    if (members < 1 || members > MOST_CONSUMERS) {
      throw new BadInputException(
          option + ": expected 1 to " + MOST_CONSUMERS + ", found " + members);
    }
    return members;
  }

  /** In the order of their names, as Kafka sorts them. */
  private Map<String, Integer> topicSizes() {
    Map<String, Integer> sizes = new TreeMap<>();
    long total = 0;
    for (String topic : topics) {
      List<String> parts = Splitter.on('=').trimResults().splitToList(topic);
      Long count = parts.size() == 2 ? Longs.tryParse(parts.get(1)) : null;
      if (count == null || count < 1 || parts.get(0).isEmpty()) {
        throw new BadInputException(
            "--topic: expected a name and its partitions, such as orders=12, found '"
                + topic
                + "'");
      }
      if (count > MOST_PARTITIONS - total) {
        throw new BadInputException("--topic: more than " + MOST_PARTITIONS + " partitions in all");
      }
      total += count;
      if (sizes.put(parts.get(0), count.intValue()) != null) {
        throw new BadInputException("--topic: '" + parts.get(0) + "' is given twice");
      }
    }
    return sizes;
  }

  private void print(PrintWriter out, Map<String, Integer> sizes, int[] before, int[] after) {
    String[] topicOf = new String[after.length];
    int[] indexOf = new int[after.length];
    int next = 0;
    for (Map.Entry<String, Integer> topic : sizes.entrySet()) {
      for (int index = 0; index < topic.getValue(); index++, next++) {
        topicOf[next] = topic.getKey();
        indexOf[next] = index;
      }
    }
    int[] rows = IntStream.range(0, after.length).toArray();
    IntArrays.stableSort(rows, (a, b) -> Integer.compare(after[a], after[b]));
    out.print(
        to == null ? "consumer,topic,partition\n" : "consumer,topic,partition,previous_consumer\n");
    for (int p : rows) {
      Csv row = new Csv().text(name(after[p])).text(topicOf[p]).number(indexOf[p]);
      out.print((to == null ? row : row.text(name(before[p]))).endRow());
    }
    out.flush();
  }

  private static void pointOutIdle(PrintWriter err, int members, int[] assignment) {
    BitSet idle = new BitSet();
    idle.set(0, members);
    Arrays.stream(assignment).filter(owner -> owner != Roster.NOBODY).forEach(idle::clear);
    if (!idle.isEmpty()) {
      err.println(
          "Idle, with no partition: "
              + idle.stream()
                  .limit(IDLE_NAMED)
                  .mapToObj(AssignCommand::name)
                  .collect(Collectors.joining(", "))
              + (idle.cardinality() > IDLE_NAMED
                  ? " and " + (idle.cardinality() - IDLE_NAMED) + " more."
                  : "."));
    }
  }

  private static String name(int member) {
    return member == Roster.NOBODY ? "" : "consumer-" + (member + 1);
  }
}
