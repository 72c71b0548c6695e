package org.partisim.model.operations.autoscaling;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.autoscale.Reading;
import org.partisim.model.client.ClientContext;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.operations.Group;
import org.partisim.model.operations.Groups;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.TopicSpec;

/** Scales a topic's partitions. Kafka cannot take any away, so a wish for fewer becomes advice. */
final class ScaledTopic extends Subject {
  private final TopicSpec spec;
  private final TopicFamily family;
  private final List<Reader> readers;
  private final Consumer<EventSpec> act;
  private int requested;
  private int advised;

  /** A group that reads the topic. */
  private record Reader(Group group, BusyMeter busy) {}

  ScaledTopic(ClientContext context, TopicSpec spec, Groups groups, Consumer<EventSpec> act) {
    super(context);
    this.spec = spec;
    this.act = act;
    family = context.history().family(spec.name());
    readers =
        groups.all().stream()
            .filter(group -> group.spec().topics().contains(spec.name()))
            .map(
                group ->
                    new Reader(
                        group, new BusyMeter(context.simulation(), group.deployment()::busyNanos)))
            .toList();
  }

  @Override
  String name() {
    return "topic " + spec.name();
  }

  private int size() {
    return Math.max(requested, family.topics().get(0).partitionCount());
  }

  @Override
  @Nullable Reading read() {
    double busiest =
        readers.stream().mapToDouble(reader -> reader.busy.sinceLast()).max().orElse(0);
    return readers.stream()
        .map(
            reader ->
                reading(
                    size(),
                    reader.group,
                    slots(reader.group.subscription()),
                    positionsOf(reader.group),
                    busiest / spec.count()))
        .max(Comparator.comparingLong(Reading::lag))
        .orElse(null);
  }

  private static IntToLongFunction positionsOf(Group group) {
    long[] positions = group.positions();
    return slot -> positions[slot];
  }

  private IntStream slots(Subscription subscription) {
    return IntStream.range(0, subscription.size())
        .filter(
            slot ->
                context.history().topicOf(subscription.partition(slot)).family().equals(family));
  }

  @Override
  int resize(Reading reading, int wanted) {
    advised = wanted < reading.size() ? Math.max(1, wanted) : 0;
    if (wanted > reading.size()) {
      requested = wanted;
      act.accept(
          EventSpec.of(
                  context.simulation().scenarioClock().now(),
                  EventSpec.Action.ADD_PARTITIONS,
                  spec.name())
              .withName("autoscale")
              .withCount(wanted));
    }
    return size();
  }

  @Override
  Optional<Notice> notice() {
    if (readers.isEmpty()) {
      return Optional.of(new Notice.AutoscalerWithoutLag(spec.name()));
    }
    return advised > 0
        ? Optional.of(new Notice.FewerPartitionsWouldDo(spec.name(), size(), advised))
        : Optional.empty();
  }
}
