package org.partisim.model.autoscale;

import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.partisim.model.assignment.Subscription;
import org.partisim.model.group.Group;
import org.partisim.model.group.Groups;
import org.partisim.model.measure.Findings;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.protocol.Environment;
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

  ScaledTopic(Environment env, TopicSpec spec, Groups groups, Consumer<EventSpec> act) {
    super(env);
    this.spec = spec;
    this.act = act;
    family = env.history().family(spec.name());
    readers =
        groups.all().stream()
            .filter(group -> group.spec().topics().contains(spec.name()))
            .map(
                group ->
                    new Reader(group, new BusyMeter(env.simulation(), group.fleet()::busyNanos)))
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
                    reader.group::polled,
                    busiest / spec.count()))
        .max(Comparator.comparingLong(Reading::lag))
        .orElse(null);
  }

  private IntStream slots(Subscription subscription) {
    return IntStream.range(0, subscription.size())
        .filter(
            slot -> env.history().topicOf(subscription.partition(slot)).family().equals(family));
  }

  @Override
  int resize(Reading reading, int wanted) {
    advised = wanted < reading.size() ? Math.max(1, wanted) : 0;
    if (wanted > reading.size()) {
      requested = wanted;
      act.accept(
          new EventSpec(
              "autoscale", env.now(), EventSpec.Action.ADD_PARTITIONS, spec.name(), wanted));
    }
    return size();
  }

  @Override
  void finish(Findings findings) {
    if (readers.isEmpty()) {
      findings.notice(
          "No group reads topic " + spec.name() + ", so its autoscaler has no lag to act on.");
    } else if (advised > 0) {
      findings.notice(
          "Topic %s has %d partitions, and %d would carry its present load. Kafka cannot shrink a topic: that takes a new one."
              .formatted(spec.name(), size(), advised));
    }
  }
}
