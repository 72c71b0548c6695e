package org.partisim.model.spec;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Describes each group's output as a producer entry, whose rate follows from what the group reads.
 */
public final class Pipelines {
  private static final String SUFFIX = ".output";

  private Pipelines() {}

  /** The name of the producer entry that stands for a group's output. */
  public static String outputName(String group) {
    return group + SUFFIX;
  }

  /** The group whose output a producer entry is, if it is one. */
  public static Optional<String> groupOf(String producer) {
    return producer.endsWith(SUFFIX)
        ? Optional.of(producer.substring(0, producer.length() - SUFFIX.length()))
        : Optional.empty();
  }

  /**
   * The groups with an output, each after those that feed it. Those on or after a cycle are
   * missing.
   */
  public static List<GroupSpec> stages(List<GroupSpec> groups) {
    List<GroupSpec> left = new ArrayList<>(groups);
    left.removeIf(group -> group.output() == null);
    List<GroupSpec> ordered = new ArrayList<>();
    while (true) {
      Set<String> unfinished =
          left.stream()
              .map(group -> requireNonNull(group.output()).topic())
              .collect(Collectors.toSet());
      Predicate<GroupSpec> isFed = group -> Collections.disjoint(group.topics(), unfinished);
      left.stream().filter(isFed).forEach(ordered::add);
      if (!left.removeIf(isFed)) {
        return ordered;
      }
    }
  }

  /** The producers, followed by the outputs of the groups. */
  public static List<ProducerSpec> writers(List<ProducerSpec> producers, List<GroupSpec> groups) {
    List<ProducerSpec> writers = new ArrayList<>(producers);
    for (GroupSpec group : stages(groups)) {
      writers.add(
          output(
              group,
              writers.stream().filter(each -> group.topics().contains(each.topic())).toList()));
    }
    return writers;
  }

  /** Unless the output says otherwise, its records are like those of the busiest input. */
  private static ProducerSpec output(GroupSpec group, List<ProducerSpec> inputs) {
    OutputSpec output = requireNonNull(group.output());
    ProducerSpec like =
        inputs.stream()
            .max(Comparator.comparingDouble(input -> input.rate().peakPerSecond()))
            .orElseGet(
                () ->
                    ProducerSpec.of(
                        "", "", new Rate.Constant(0), ProducerSpec.DEFAULT_RECORD_BYTES));
    return new ProducerSpec(
        outputName(group.name()),
        output.topic(),
        Math.max(1, group.consumers()),
        Rate.sum(Lists.transform(inputs, ProducerSpec::rate), output.ratio()),
        like.poisson(),
        Objects.requireNonNullElse(output.recordSize(), like.recordSize()),
        Objects.requireNonNullElse(output.keys(), like.keys()),
        like.keyBytes(),
        like.compressionRatio(),
        ProducerSpec.UNLIMITED,
        output.quota(),
        output.transactionNanos(),
        group.client(),
        group.clientVersion(),
        group.hardware(),
        group.roundTripNanos(),
        output.config());
  }
}
