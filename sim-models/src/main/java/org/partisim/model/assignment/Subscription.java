package org.partisim.model.assignment;

import static com.google.common.base.Preconditions.checkState;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.Topic;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.spec.GroupConfig;

/**
 * The partitions that a group reads, numbered densely as <em>slots</em>, so that a group's arrays
 * are no larger than its topics. Partitions added during a run take the next slots. A set of slots
 * is a sorted array.
 */
public final class Subscription {
  public static final int[] NO_SLOTS = {};

  private final History history;
  private final List<TopicFamily> families;

  /** In the order of their names, as assignors see them. */
  private final List<Topic> topics = new ArrayList<>();

  // A family's first partitions have consecutive ids, and so do their slots.
  private final int[] firstPartitions;
  private final int[] firstSlots;
  private final int initialSize;

  private final IntArrayList added = new IntArrayList();
  private final Int2IntMap addedSlots = new Int2IntOpenHashMap();
  private final int firstAddedPartition;
  private int partitionsSeen;

  /** Create it before any partition is added. */
  public Subscription(History history, List<String> topicNames) {
    this.history = history;
    Set<String> names = new TreeSet<>(topicNames);
    names.forEach(name -> topics.addAll(history.family(name).topics()));
    families =
        history.families().stream().filter(family -> names.contains(family.spec().name())).toList();
    firstPartitions =
        families.stream().mapToInt(family -> family.topics().get(0).partition(0)).toArray();
    firstSlots = new int[families.size()];
    int slot = 0;
    for (int i = 0; i < firstSlots.length; i++) {
      firstSlots[i] = slot;
      slot += families.get(i).spec().count() * families.get(i).spec().partitions();
    }
    initialSize = slot;
    firstAddedPartition = history.partitionCount();
    partitionsSeen = firstAddedPartition;
  }

  /** The slots that exist now. */
  public int size() {
    return size(history.end());
  }

  /** The slots that exist at a position in the metadata's history. */
  public int size(int position) {
    for (; partitionsSeen < history.partitionCount(); partitionsSeen++) {
      if (families.contains(history.topicOf(partitionsSeen).family())) {
        addedSlots.put(partitionsSeen, initialSize + added.size());
        added.add(partitionsSeen);
      }
    }
    int known = added.size();
    while (known > 0 && history.stateAt(added.getInt(known - 1), position) == null) {
      known--;
    }
    return initialSize + known;
  }

  /** A slot's cluster-wide partition id. */
  public int partition(int slot) {
    return slot < initialSize
        ? translate(slot, firstSlots, firstPartitions)
        : added.getInt(slot - initialSize);
  }

  public int slot(int partition) {
    return partition < firstAddedPartition
        ? translate(partition, firstPartitions, firstSlots)
        : addedSlots.get(partition);
  }

  private static int translate(int number, int[] fromStarts, int[] toStarts) {
    int found = Arrays.binarySearch(fromStarts, number);
    int family = found >= 0 ? found : -found - 2;
    return toStarts[family] + number - fromStarts[family];
  }

  /** Deals all its slots to a group's members, as the group's settings have it. */
  public List<int[]> assign(GroupConfig group, List<int[]> claims) {
    return group.spec().isShare()
        ? SimpleAssignor.assign(size(), claims.size())
        : assign(Assignors.of(group), size(), claims);
  }

  /**
   * Runs an assignor on the first {@code size} slots and returns each member's.
   *
   * @param claims what each member has now, in the order of their ids; no slot appears twice
   */
  public List<int[]> assign(Assignor assignor, int size, List<int[]> claims) {
    int[] counts = new int[topics.size()];
    int[] placeOfSlot = new int[size];
    int place = 0;
    for (int t = 0; t < counts.length; t++) {
      Topic topic = topics.get(t);
      for (int i = 0; i < topic.partitionCount() && slot(topic.partition(i)) < size; i++) {
        placeOfSlot[slot(topic.partition(i))] = place++;
        counts[t]++;
      }
    }
    int[] owners = new int[size];
    Arrays.fill(owners, Roster.NOBODY);
    for (int member = 0; member < claims.size(); member++) {
      for (int slot : claims.get(member)) {
        owners[placeOfSlot[slot]] = member;
      }
    }
    int[] assignment = assignor.assign(Roster.of(counts, claims.size(), owners));
    checkState(
        assignment.length == size, "assignor %s must answer for each partition", assignor.name());
    List<IntArrayList> shares = Stream.generate(IntArrayList::new).limit(claims.size()).toList();
    for (int slot = 0; slot < size; slot++) {
      int member = assignment[placeOfSlot[slot]];
      if (member != Roster.NOBODY) {
        shares.get(member).add(slot);
      }
    }
    return shares.stream().map(IntArrayList::toIntArray).toList();
  }

  public static boolean contains(int[] slots, int slot) {
    return Arrays.binarySearch(slots, slot) >= 0;
  }

  /** The slots of the first set that are not in the second. */
  public static int[] minus(int[] slots, int[] others) {
    return others.length == 0
        ? slots
        : Arrays.stream(slots).filter(slot -> !contains(others, slot)).toArray();
  }
}
