package org.partisim.experiments.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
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
import org.partisim.model.spec.TopicSpec;
import org.partisim.model.workload.Retention;

/** Finds settings that would cut the bill by a tenth, and confirms each by a run. */
record Savings(
    Judge judge, Study given, Function<Study, SearchSpace> spaceOf, Predicate<String> fixed) {
  private static final double WORTH_TELLING = 0.9;

  /** The cheapest clusters that are tried with a setting, beside the chosen one. */
  private static final int SMALLER_TRIED = 2;

  /** What a tiered topic keeps on the brokers: enough for a consumer to be down for a while. */
  private static final int LOCAL_HOURS = 6;

  /** The usual advice for a Kafka broker, in place of Linux's 65,530. */
  private static final int RAISED_LIMIT = 1_000_000;

  /**
   * A change of settings.
   *
   * @param name as it starts a sentence
   * @param how what to set, in words
   * @param resizes whether a smaller cluster might do with it
   */
  record Tweak(String name, String how, Map<String, String> values, boolean resizes) {
    Design naming(Design design) {
      return design.named(design.label() + " and " + Words.continued(name));
    }
  }

  /** A tweak with the cheapest cluster that has been seen to pass with it. */
  record Saving(Tweak tweak, Trial trial, String cluster) {}

  /** {@code failed} are the designs that were ruled out on the way to the choice. */
  List<Saving> find(List<Trial> choices, List<Trial> failed) {
    Trial choice = choices.get(0);
    Scenario scenario = choice.design().scenario();
    List<List<Tweak>> kinds =
        Stream.of(
                followerFetching(scenario),
                compression(scenario),
                tieredStorage(scenario),
                higherLimits(choice, failed))
            .map(alternatives -> alternatives.stream().filter(this::isAllowed).toList())
            .filter(alternatives -> !alternatives.isEmpty())
            .toList();
    Map<Tweak, List<Design>> known = new HashMap<>();
    Function<Tweak, List<Design>> candidates =
        tweak -> known.computeIfAbsent(tweak, key -> candidates(tweak, choices));
    // The first try of each kind usually settles it, so those run side by side.
    judge.screen(
        kinds.stream()
            .map(alternatives -> alternatives.get(0))
            .flatMap(tweak -> candidates.apply(tweak).stream().limit(1).map(tweak::naming))
            .map(judge::forecast)
            .toList());
    List<Saving> savings = new ArrayList<>();
    for (List<Tweak> alternatives : kinds) {
      for (Tweak tweak : alternatives) {
        Optional<Saving> saving = firstThatPasses(tweak, candidates.apply(tweak), choice);
        if (saving.isPresent()) {
          savings.add(saving.get());
          break;
        }
      }
    }
    savings.sort(Comparator.comparingDouble(saving -> saving.trial.cost()));
    return savings;
  }

  private boolean isAllowed(Tweak tweak) {
    return tweak.values.keySet().stream().noneMatch(path -> fixed.test(path) || isSwept(path));
  }

  private boolean isSwept(String path) {
    return given.sweptPaths().stream()
        .anyMatch(
            swept ->
                path.equals(swept)
                    || (path.startsWith(swept + ".") && !swept.equals("cluster.hardware")));
  }

  /** The cheapest clusters that arithmetic allows with it, and then the choices themselves. */
  private List<Design> candidates(Tweak tweak, List<Trial> choices) {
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
    return designs;
  }

  private Optional<Saving> firstThatPasses(Tweak tweak, List<Design> designs, Trial choice) {
    double most = WORTH_TELLING * choice.cost();
    for (Design design : designs) {
      Trial trial = judge.screen(tweak.naming(design));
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

  /**
   * Topics that keep their records for long, on a release whose tiered storage is ready for use.
   */
  private static List<Tweak> tieredStorage(Scenario scenario) {
    Map<String, String> values = new LinkedHashMap<>();
    List<String> names = new ArrayList<>();
    for (TopicSpec topic : scenario.topics()) {
      Retention retention = new Retention(scenario, topic);
      if (!retention.isTiered()
          && retention.compaction() == null
          && retention.whole().seconds() > 2 * LOCAL_HOURS * 3600
          && scenario.writers().stream().anyMatch(writer -> writer.topic().equals(topic.name()))) {
        names.add(topic.name());
        values.put("topics." + topic.name() + ".config.remote.storage.enable", "true");
        values.put("topics." + topic.name() + ".config.local.retention.ms", LOCAL_HOURS + "h");
      }
    }
    if (names.isEmpty() || !scenario.cluster().kafka().atLeast(new KafkaVersion(3, 9))) {
      return List.of();
    }
    return List.of(
        new Tweak(
            "Tiered storage",
            "Set remote.storage.enable, and a local.retention.ms of %d h, on %s. Older records are then slower to read."
                .formatted(
                    LOCAL_HOURS,
                    names.size() == 1
                        ? "topic " + names.get(0)
                        : "the "
                            + names.size()
                            + " topic entries that keep records for over "
                            + 2 * LOCAL_HOURS
                            + " h"),
            values,
            // Smaller rented disks are in the price already.
            !scenario.cluster().hardware().hasAutoDisk()));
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
