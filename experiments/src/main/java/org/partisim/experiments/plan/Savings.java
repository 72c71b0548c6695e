package org.partisim.experiments.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.partisim.experiments.results.Breakdown;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Codec;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

/** Finds settings that would cut the bill by a tenth, and confirms each by a run. */
record Savings(
    Judge judge, Study given, Function<Study, SearchSpace> spaceOf, Predicate<String> fixed) {
  private static final double WORTH_TELLING = 0.9;

  /** The cheapest clusters that are tried with a setting, beside the chosen one. */
  private static final int SMALLER_TRIED = 2;

  /** The usual advice for a Kafka broker, in place of Linux's 65,530. */
  private static final int RAISED_LIMIT = 1_000_000;

  /**
   * A change of settings.
   *
   * @param name as it starts a sentence
   * @param how what to set, in words
   * @param resizes whether a smaller cluster might do with it
   */
  record Tweak(String name, String how, Map<String, String> values, boolean resizes) {}

  /** A tweak with the cheapest cluster that has been seen to pass with it. */
  record Saving(Tweak tweak, Trial trial, String cluster) {}

  /** {@code failed} are the designs that were ruled out on the way to the choice. */
  List<Saving> find(List<Trial> choices, List<Trial> failed) {
    Trial choice = choices.get(0);
    Scenario scenario = choice.design().scenario();
    List<Saving> savings = new ArrayList<>();
    for (List<Tweak> alternatives :
        List.of(followerFetching(scenario), compression(scenario), higherLimits(choice, failed))) {
      alternatives.stream()
          .filter(
              tweak ->
                  tweak.values.keySet().stream()
                      .noneMatch(path -> fixed.test(path) || isSwept(path)))
          .flatMap(tweak -> cheapestWith(tweak, choices).stream())
          .findFirst()
          .ifPresent(savings::add);
    }
    savings.sort(Comparator.comparingDouble(saving -> saving.trial.cost()));
    return savings;
  }

  private boolean isSwept(String path) {
    return given.sweptPaths().stream()
        .anyMatch(
            swept ->
                path.equals(swept)
                    || (path.startsWith(swept + ".") && !swept.equals("cluster.hardware")));
  }

  /** Tries the cheapest clusters that arithmetic allows, and then the choices themselves. */
  private Optional<Saving> cheapestWith(Tweak tweak, List<Trial> choices) {
    List<String> sets = Design.sets(tweak.values);
    double most = WORTH_TELLING * choices.get(0).cost();
    List<Design> designs = new ArrayList<>();
    for (Trial choice : choices) {
      Design plain = choice.design();
      designs.add(
          Design.of(plain.label(), plain.values(), plain.study().get().with(sets, List.of())));
    }
    if (tweak.resizes) {
      double below = Math.min(most, Math.nextDown(designs.get(0).estimate()));
      designs.addAll(
          0,
          spaceOf.apply(given.with(sets, List.of())).designs().stream()
              .filter(design -> design.estimate() <= below && judge.forecast(design).passes())
              .limit(SMALLER_TRIED)
              .toList());
    }
    designs.removeIf(design -> design.estimate() > most);
    for (Design design : designs) {
      Trial trial =
          judge.screen(design.named(design.label() + " and " + Words.continued(tweak.name)));
      if (trial.passes() && trial.cost() <= most) {
        trial = judge.confirmIfClose(trial);
        if (trial.passes()) {
          return Optional.of(new Saving(tweak, trial, design.label()));
        }
      }
    }
    return Optional.empty();
  }

  private static List<Tweak> followerFetching(Scenario scenario) {
    ClusterSpec cluster = scenario.cluster();
    if (cluster.zones() < 2
        || scenario.groups().isEmpty()
        || !cluster.kafka().has(Feature.FOLLOWER_FETCHING)) {
      return List.of();
    }
    Map<String, String> values = new LinkedHashMap<>();
    values.put(
        "cluster.config." + Setting.REPLICA_SELECTOR_CLASS.key(),
        "org.apache.kafka.common.replica.RackAwareReplicaSelector");
    scenario
        .groups()
        .forEach(
            group ->
                values.put(
                    "groups." + group.name() + ".config." + Setting.CLIENT_RACK.key(), "auto"));
    return List.of(
        new Tweak(
            "Fetching from followers",
            "Set the brokers' replica.selector.class to RackAwareReplicaSelector, and each consumer's client.rack to its zone.",
            values,
            false));
  }

  /** The codec that is lighter on CPU is tried if the better one overloads something. */
  private static List<Tweak> compression(Scenario scenario) {
    List<ProducerSpec> plain =
        scenario.producers().stream().filter(producer -> Codec.of(producer) == Codec.NONE).toList();
    if (plain.isEmpty()) {
      return List.of();
    }
    List<String> ratios =
        plain.stream()
            .map(producer -> Numbers.rounded(producer.compressionRatio()))
            .distinct()
            .toList();
    List<Tweak> tweaks = new ArrayList<>();
    for (String codec :
        scenario.cluster().kafka().atLeast(new KafkaVersion(2, 1))
            ? List.of("zstd", "lz4")
            : List.of("lz4")) {
      Map<String, String> values = new LinkedHashMap<>();
      plain.forEach(
          producer ->
              values.put(
                  "producers." + producer.name() + ".config." + Setting.COMPRESSION_TYPE.key(),
                  codec));
      tweaks.add(
          new Tweak(
              "Compression",
              "Set the producers' compression.type to %s. This assumes that full batches shrink %s times, so measure yours."
                  .formatted(codec, Words.either(ratios)),
              values,
              true));
    }
    return tweaks;
  }

  /** A limit of the operating system costs nothing to raise, and machines do. */
  private static List<Tweak> higherLimits(Trial choice, List<Trial> failed) {
    boolean inTheWay =
        failed.stream()
            .anyMatch(
                trial ->
                    trial.cost() < choice.cost()
                        && trial.objections().stream()
                            .allMatch(reason -> reason.kind() == Breakdown.PAST_LIMIT));
    Map<String, String> values = new LinkedHashMap<>();
    Stream.of(Machine.MAX_MAP_COUNT, Machine.MAX_OPEN_FILES)
        .forEach(
            limit -> values.put("cluster.hardware." + limit.key(), String.valueOf(RAISED_LIMIT)));
    return inTheWay
        ? List.of(
            new Tweak(
                "Raising the operating system's limits",
                "Set vm.max_map_count and the limit on open files to "
                    + Numbers.whole(RAISED_LIMIT)
                    + ".",
                values,
                true))
        : List.of();
  }
}
