package org.partisim.experiments.importer;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.primitives.Longs;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the table of offsets that {@code kafka-consumer-groups} or {@code kafka-share-groups}
 * prints with {@code --describe}.
 */
final class GroupsDescribe {
  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();
  private static final Pattern NUMBER_OR_DASH = Pattern.compile("-?\\d+|-|unknown");

  /** Before Kafka 2.3 the table has no column for the group, but a pasted command may name it. */
  private static final Pattern GROUP_OPTION = Pattern.compile("--group[ =]+['\"]?([^\\s'\"]+)");

  private final Inventory found;
  private final SetMultimap<String, String> members = HashMultimap.create();
  private final Set<String> groups = new LinkedHashSet<>();
  private List<String> header = List.of();
  private String commandGroup = "consumers";

  private GroupsDescribe(Inventory found) {
    this.found = found;
  }

  /** Returns whether the text held any such output. */
  static boolean read(Source source, Inventory found) {
    if (!source.text().contains("LOG-END-OFFSET") && !source.text().contains("START-OFFSET")) {
      return false;
    }
    GroupsDescribe table = new GroupsDescribe(found);
    Lines.read(source, table::readLine);
    for (String name : table.groups) {
      FoundGroup group = found.group(name);
      group.consumers = table.members.get(name).size();
      // The table of a share group lists no members.
      group.idle = group.consumers == 0 && !group.share;
    }
    return !table.groups.isEmpty();
  }

  private boolean readLine(String line) {
    Matcher option = GROUP_OPTION.matcher(line);
    if (option.find()) {
      commandGroup = option.group(1);
      return false;
    }
    if (line.startsWith("GROUP") || line.startsWith("TOPIC")) {
      List<String> columns = WORDS.splitToList(line);
      if (columns.containsAll(List.of("TOPIC", "PARTITION", "LOG-END-OFFSET", "LAG"))
          || columns.containsAll(List.of("TOPIC", "PARTITION", "START-OFFSET"))) {
        header = columns;
        return true;
      }
    }
    return !header.isEmpty() && readRow(WORDS.splitToList(line));
  }

  private boolean readRow(List<String> words) {
    int topicColumn = header.indexOf("TOPIC");
    boolean share = header.contains("START-OFFSET");
    int numbers = (share ? header.size() - 1 : header.indexOf("LAG")) - topicColumn;
    // A group's name may hold spaces, so the row is found by its run of numbers.
    for (int at = topicColumn; at + numbers < words.size(); at++) {
      if (words.get(at).equals("-") == words.get(at + 1).equals("-")
          && words.subList(at + 1, at + 1 + numbers).stream()
              .allMatch(NUMBER_OR_DASH.asMatchPredicate())) {
        String name = topicColumn == 0 ? commandGroup : String.join(" ", words.subList(0, at));
        groups.add(name);
        found.group(name).share |= share;
        readOffsets(
            name,
            words.get(at),
            words.get(at + 1),
            words.get(
                at - topicColumn + header.indexOf(share ? "START-OFFSET" : "LOG-END-OFFSET")));
        List<String> owner = words.subList(at + 1 + numbers, words.size());
        if (!owner.isEmpty() && !owner.get(0).equals("-")) {
          members.put(name, String.join(" ", owner));
        }
        return true;
      }
    }
    return false;
  }

  private void readOffsets(String group, String topicName, String partitionText, String endText) {
    // A member without partitions has a row of dashes.
    if (partitionText.equals("-")) {
      return;
    }
    int partition = Integer.parseInt(partitionText);
    FoundTopic topic = found.topic(topicName).having(partition);
    found.group(group).topics.add(topicName);
    Long end = Longs.tryParse(endText);
    if (end != null && end >= 0) {
      topic.endOffsets.merge(partition, end, Math::max);
    }
  }
}
