package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a KEDA {@code ScaledObject} with a Kafka trigger as a group that autoscales. */
final class Keda {
  private static final ImmutableList<String> COUNTS =
      ImmutableList.of("pollingInterval", "cooldownPeriod", "minReplicaCount", "maxReplicaCount");
  private static final ImmutableList<String> TRIGGER_COUNTS =
      ImmutableList.of("lagThreshold", "activationLagThreshold");
  private static final ImmutableList<String> TRIGGER_FLAGS =
      ImmutableList.of(
          "allowIdleConsumers",
          "excludePersistentLag",
          "limitToPartitionsWithLag",
          "ensureEvenDistributionOfPartitions");

  private Keda() {}

  /** Returns whether the document was a {@code ScaledObject}. */
  static boolean read(Doc doc, Inventory found) {
    if (!doc.kind().equals("scaledobject")) {
      return false;
    }
    Doc spec = doc.at("spec");
    String name = doc.at("metadata", "name").text();
    for (Doc trigger : spec.at("triggers").items()) {
      if (!Set.of("kafka", "apache-kafka").contains(trigger.at("type").text())) {
        found.notes.leftOut("Triggers other than Kafka's, in", name);
        continue;
      }
      Doc metadata = trigger.at("metadata");
      String groupName = metadata.at("consumerGroup").or(spec.at("scaleTargetRef", "name")).text();
      checkArgument(!groupName.isEmpty(), "a Kafka trigger needs a consumerGroup");
      FoundGroup group = found.group(groupName);
      Splitter.on(',')
          .trimResults()
          .omitEmptyStrings()
          .split(metadata.at("topic").text())
          .forEach(group.topics::add);
      if (group.keda.isEmpty()) {
        readOptions(spec, metadata, group.keda, found.notes);
      } else {
        found.notes.assumed(
            "The first trigger's threshold holds for the lag over all topics of", groupName);
      }
      if (metadata.at("partitionLimitation").isPresent()
          || spec.at("advanced", "scalingModifiers").isPresent()
          || spec.at("fallback").isPresent()) {
        found.notes.leftOut("KEDA's partitionLimitation, scalingModifiers and fallback, in", name);
      }
      if (trigger.at("metricType").text().equalsIgnoreCase("Value")) {
        found.notes.leftOut(
            "KEDA's metricType: Value, with which the HPA multiplies the wanted count by the present one. AverageValue is simulated, in",
            name);
      }
      if (group.consumers == 0) {
        group.consumers = Math.max(1, spec.at("minReplicaCount").count(0));
      }
      group.idle = false;
    }
    return true;
  }

  private static void readOptions(Doc spec, Doc trigger, Map<String, Object> options, Notes notes) {
    options.put("policy", "keda");
    TRIGGER_COUNTS.forEach(key -> copy(trigger, key, options, doc -> doc.count(0)));
    TRIGGER_FLAGS.forEach(key -> copy(trigger, key, options, Doc::isTrue));
    COUNTS.forEach(key -> copy(spec, key, options, doc -> doc.count(0)));
    if (spec.at("idleReplicaCount").isPresent()) {
      notes.leftOut("KEDA's idleReplicaCount: an idle group keeps minReplicaCount consumers");
    }
    copy(
        spec.at("advanced", "horizontalPodAutoscalerConfig"),
        "behavior",
        options,
        behavior -> {
          Map<String, Object> directions = new LinkedHashMap<>();
          copy(behavior, "scaleUp", directions, Keda::rules);
          copy(behavior, "scaleDown", directions, Keda::rules);
          return directions;
        });
  }

  private static Map<String, Object> rules(Doc direction) {
    Map<String, Object> rules = new LinkedHashMap<>();
    copy(direction, "stabilizationWindowSeconds", rules, doc -> doc.count(0));
    copy(direction, "tolerance", rules, doc -> doc.number(0));
    copy(direction, "selectPolicy", rules, doc -> word(doc, "Max", "Min", "Disabled"));
    copy(
        direction,
        "policies",
        rules,
        list ->
            list.items().stream()
                .map(
                    policy ->
                        ImmutableMap.of(
                            "type",
                            word(policy.at("type"), "Pods", "Percent"),
                            "value",
                            policy.at("value").count(0),
                            "periodSeconds",
                            policy.at("periodSeconds").count(0)))
                .toList());
    return rules;
  }

  private static String word(Doc doc, String... words) {
    return Stream.of(words)
        .filter(doc.text()::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException(doc.path() + " must be one of " + List.of(words)));
  }

  private static void copy(
      Doc from, String key, Map<String, Object> to, Function<Doc, Object> reader) {
    if (from.at(key).isPresent()) {
      to.put(key, reader.apply(from.at(key)));
    }
  }
}
