package org.partisim.experiments.report;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.partisim.experiments.results.EventSummary;
import org.partisim.experiments.results.GoalCheck;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.results.Verdict;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.experiments.text.Amounts;
import org.partisim.experiments.text.BottleneckText;
import org.partisim.experiments.text.EventText;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Remedy;
import org.partisim.experiments.text.Statement;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.BusiestStretch;
import org.partisim.model.spec.Codec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Scenario;

/** The sentences that describe one point, which {@code run} and {@code plan} share. */
public record PointText(PointSummary point, Scenario scenario) {
  /** What an event can leave behind or set off, in the order in which it is told. */
  public static final ImmutableList<Metric> LENGTHS =
      ImmutableList.of(
          Metric.UNAVAILABLE_MS,
          Metric.REASSIGNMENT_MS,
          Metric.ROLLING_RESTART_MS,
          Metric.CATCH_UP_MS,
          Metric.REBALANCE_MS);

  /** Each reason why it fails, or else that it passes, and how it meets each goal. */
  public List<Statement> verdict(Verdict verdict) {
    List<Statement> statements = new ArrayList<>();
    Reason.of(verdict, point.remarks(), scenario)
        .forEach(reason -> statements.add(Statement.fail(reason.text())));
    int goals = verdict.goals().size();
    boolean loaded = !scenario.producers().isEmpty() && !isFlatOut(scenario);
    if (verdict.passes() && (goals > 0 || loaded)) {
      List<String> virtues =
          new ArrayList<>(loaded ? List.of("keeps up with its load") : List.of());
      if (goals > 0) {
        virtues.add(
            goals == 1
                ? "meets its goal"
                : goals == 2 ? "meets both goals" : "meets all " + goals + " goals");
      }
      statements.add(Statement.pass("The cluster " + Words.list(virtues)));
    }
    statements.addAll(goalsMet(verdict));
    return statements;
  }

  public List<Statement> goalsMet(Verdict verdict) {
    return verdict.goals().stream()
        .filter(check -> check.isMet() && !verdict.hasError())
        .filter(check -> check.goal().path().metric() != Metric.OVERLOADED)
        .map(check -> Statement.plain("Goal met: " + Words.continued(GoalText.of(check, scenario))))
        .toList();
  }

  /** Whether some producer has no limit on its rate. */
  static boolean isFlatOut(Scenario scenario) {
    return scenario.producers().stream().anyMatch(producer -> producer.rate().isMax());
  }

  private String amount(Column column) {
    return Amounts.phrase(column.metric().unit(), point.mean(column));
  }

  private String amount(Metric metric) {
    return amount(Column.of(metric));
  }

  /** What it carries, and how quickly. */
  public Optional<Statement> throughput() {
    Column bytes = new Column(Metric.PRODUCED_MB_PER_S, Column.Phase.STEADY);
    boolean before = !scenario.events().isEmpty() && point.mean(bytes) > 0;
    Column.Phase phase = before ? Column.Phase.STEADY : Column.Phase.WHOLE;
    if (!(point.mean(bytes.in(phase)) > 0)) {
      return Optional.empty();
    }
    String text =
        "%s cluster takes %s (%s)%s."
            .formatted(
                before ? "Before the first event, the" : "The",
                amount(bytes.in(phase)),
                amount(new Column(Metric.PRODUCED_RECORDS_PER_S, phase)),
                isFlatOut(scenario) ? " from producers that send as fast as they can" : "");
    List<String> speeds = new ArrayList<>();
    if (!(point.mean(Metric.OVERLOADED) > 0) && !isFlatOut(scenario)) {
      slowest(new Column(Metric.PRODUCE_LATENCY_P99_MS, phase))
          .ifPresent(time -> speeds.add("are acknowledged within " + time));
      slowest(new Column(Metric.END_TO_END_LATENCY_P99_MS, phase))
          .ifPresent(time -> speeds.add("reach their consumers within " + time));
    }
    return Optional.of(
        Statement.plain(
            text + (speeds.isEmpty() ? "" : " Of the records, 99% " + Words.list(speeds) + ".")));
  }

  /** A latency of all records together, with that of a topic or group that it would hide. */
  private Optional<String> slowest(Column column) {
    ResultPath all = GoalCheck.wholeWait(ResultPath.of(column), point);
    if (!point.estimate(all).exists()) {
      return Optional.empty();
    }
    double overall = point.estimate(all).mean();
    return Optional.of(
        Numbers.duration(overall)
            + GoalCheck.eachEntry(all, point).stream()
                .max(Comparator.comparingDouble(path -> point.estimate(path).mean()))
                .filter(path -> point.estimate(path).mean() > 1.5 * overall)
                .map(
                    path ->
                        " (%s for %s %s)"
                            .formatted(
                                Numbers.duration(point.estimate(path).mean()),
                                path.scope().noun(),
                                path.entry()))
                .orElse(""));
  }

  /** The simulated rate beside the whole shape's, where the run covers only a part of that. */
  public static Optional<Statement> traffic(Scenario scenario) {
    long from = scenario.warmupNanos();
    long to = scenario.durationNanos();
    if (scenario.producers().stream().noneMatch(producer -> producer.rate().outlasts(to))) {
      return Optional.empty();
    }
    double simulated = scenario.offeredBytes(rate -> rate.meanPerSecond(from, to));
    double busiest =
        BusiestStretch.atBusiest(scenario).offeredBytes(rate -> rate.meanPerSecond(from, to));
    String average = Amounts.bytes(scenario.offeredBytes(rate -> rate.longRunPerSecond(from, to)));
    String mean =
        average.equals(Amounts.bytes(simulated))
            ? ""
            : " Disk and cost follow its long-run average, " + average + "/s.";
    return Optional.of(
        BusiestStretch.isAtBusiest(scenario)
            ? Statement.plain(
                "The traffic is simulated at its busiest stretch, %s/s.%s"
                    .formatted(Amounts.bytes(simulated), mean))
            : Statement.warning(
                "The traffic is simulated at %s/s, although it reaches %s/s; set start: busiest to test that.%s"
                    .formatted(Amounts.bytes(simulated), Amounts.bytes(busiest), mean)));
  }

  /** How long each kind of disruption lasts, after the event that makes it longest. */
  public List<Statement> events() {
    Map<EventSummary, List<String>> effects = new LinkedHashMap<>();
    List<EventSummary> events = point.events();
    for (Metric metric : LENGTHS) {
      events.stream()
          .filter(event -> event.estimate(metric).mean() > 0)
          .max(Comparator.comparingDouble(event -> event.estimate(metric).mean()))
          .ifPresent(
              event ->
                  effects
                      .computeIfAbsent(event, key -> new ArrayList<>())
                      .add(effect(metric, event)));
    }
    List<Statement> statements = new ArrayList<>();
    effects.forEach(
        (event, parts) ->
            statements.add(Statement.plain("After " + name(event) + ", " + Words.list(parts))));
    if (effects.isEmpty() && point.mean(Metric.FAILOVER_MS) > 0) {
      statements.add(
          Statement.plain(
              "Every partition has a leader again within " + amount(Metric.FAILOVER_MS)));
    }
    if (point.mean(Metric.UNAVAILABLE_MS) == 0) {
      events.stream()
          .filter(event -> event.estimate(Metric.UNAVAILABLE_MS).exists())
          .findFirst()
          .ifPresent(
              event ->
                  statements.add(
                      Statement.plain("After " + name(event) + ", no write has to wait")));
    }
    double actions = point.mean(Metric.SCALING_ACTIONS);
    if (actions > 0) {
      statements.add(
          Statement.plain(
              "Autoscaling makes %s, of which %s reverse the one before"
                  .formatted(
                      Numbers.count(Math.round(actions), "change"),
                      amount(Metric.SCALING_REVERSALS))));
    }
    return statements;
  }

  private String effect(Metric metric, EventSummary event) {
    boolean projected =
        point.remarks().stream()
            .anyMatch(
                remark ->
                    remark.notice() instanceof Notice.Projected guess
                        && guess.event().equals(event.name())
                        && guess.metric() == metric);
    String length =
        (projected ? "a projected " : "") + Numbers.duration(event.estimate(metric).mean());
    return switch (metric) {
      case UNAVAILABLE_MS -> "some writes wait " + length;
      case REASSIGNMENT_MS -> "moving the replicas takes " + length;
      case ROLLING_RESTART_MS -> "the restart takes " + length;
      case CATCH_UP_MS -> "catching up takes " + length;
      default -> "the rebalance takes " + length;
    };
  }

  /** "broker-2 is killed at 20 s". */
  static String name(EventSummary event) {
    return Stream.of(EventSpec.Action.values())
        .filter(action -> Names.of(action).equals(event.action()))
        .findFirst()
        .map(action -> EventText.of(action, event.targets(), event.atSeconds()))
        .orElse("event " + event.name());
  }

  /** Records that are lost for good. */
  public Optional<Statement> losses() {
    List<String> losses = new ArrayList<>();
    if (point.mean(Metric.LOST_RECORDS) > 0) {
      losses.add("the cluster loses " + records(Metric.LOST_RECORDS) + " that it had acknowledged");
    }
    if (point.mean(Metric.FAILED_RECORDS) > 0) {
      losses.add("producers give up on " + records(Metric.FAILED_RECORDS));
    }
    return losses.isEmpty()
        ? Optional.empty()
        : Optional.of(Statement.warning(Words.capitalised(Words.list(losses))));
  }

  private String records(Metric count) {
    return Numbers.count((long) Math.ceil(point.mean(count)), "record");
  }

  /** The headroom and the bottleneck, with the remedies that {@code plausible} accepts. */
  public Optional<String> limit(Predicate<Remedy> plausible) {
    if (!point.error().isEmpty() || scenario.producers().isEmpty()) {
      return Optional.empty();
    }
    double headroom = point.mean(Metric.HEADROOM);
    String bottleneck =
        point
            .bottleneck()
            .map(typed -> BottleneckText.of(typed, scenario, plausible))
            .orElse(point.bottleneckText());
    if (headroom == 0
        && point.mean(Metric.OVERLOADED) == 0
        && point.mean(Metric.UNWRITABLE_PARTITIONS) == 0
        && !isFlatOut(scenario)) {
      return Optional.of("There is no headroom for more load. " + bottleneck);
    } else if (!(headroom > 0 && headroom < 1)) {
      return Optional.of(bottleneck);
    }
    return Optional.of(headroom(headroom) + " " + bottleneck);
  }

  private static String headroom(double share) {
    double factor = 1 / (1 - share);
    if (factor > 100) {
      return "Headroom is over 99%: the load could be more than 100 times as high.";
    }
    return "Headroom is %s: the load could be about %s."
        .formatted(
            Numbers.percent(share),
            factor < 2
                ? Numbers.percent(factor - 1) + " higher"
                : Numbers.rough(factor) + " times as high");
  }

  /** The bill with its items, and what it rests on. */
  public Optional<Statement> bill() {
    if (!(point.mean(Metric.MONTHLY_COST_USD) > 0)) {
      return Optional.empty();
    }
    List<String> items = new ArrayList<>();
    point.bill().entrySet().stream()
        .filter(item -> item.getValue() >= 0.5)
        .sorted(Map.Entry.<Metric, Double>comparingByValue().reversed())
        .forEach(
            item -> items.add(Amounts.dollars(item.getValue()) + " for " + item(item.getKey())));
    return Optional.of(
        Statement.plain(
            "It costs %s a month%s.%s"
                .formatted(
                    amount(Metric.MONTHLY_COST_USD),
                    items.isEmpty() ? "" : ": " + Words.list(items),
                    compression().map(" "::concat).orElse(""))));
  }

  /** What an item of the bill pays for. */
  String item(Metric item) {
    return switch (item) {
      case MACHINES_USD ->
          scenario.cluster().sharedHost()
              ? "one machine"
              : amount(Metric.BILLED_BROKERS)
                  + " "
                  + scenario.cluster().hardware().name()
                  + (point.mean(Metric.BILLED_BROKERS) == 1 ? " broker" : " brokers");
      case DISKS_USD -> "disks (each " + disk() + ")";
      case CONTROLLERS_USD ->
          Numbers.count(
              scenario.cluster().controllers(),
              scenario.cluster().metadata() == MetadataMode.ZOOKEEPER
                  ? "ZooKeeper server"
                  : "controller");
      default -> Words.continued(item.heading());
    };
  }

  /** "1.1 TB, 131 MB/s, 3,000 IOPS". */
  public String disk() {
    return "%s, %s, %s IOPS"
        .formatted(
            amount(Metric.DISK_SIZE_GB),
            amount(Metric.DISK_THROUGHPUT_MB_PER_S),
            amount(Metric.DISK_IOPS));
  }

  /** The compression that disk and cost rest on. */
  Optional<String> compression() {
    if (Double.isNaN(point.mean(Metric.COMPRESSION_RATIO))) {
      return Optional.empty();
    }
    List<String> stated =
        scenario.producers().stream()
            .filter(producer -> Codec.of(producer) != Codec.NONE)
            .map(producer -> Numbers.rounded(producer.compressionRatio()))
            .distinct()
            .toList();
    if (stated.isEmpty()) {
      return Optional.of("This assumes no compression.");
    }
    String stored = Numbers.rough(point.mean(Metric.COMPRESSION_RATIO));
    return Optional.of(
        "This assumes a compression ratio of "
            + Words.either(stated)
            + (stated.equals(List.of(stored))
                ? "."
                : " for a full batch, which comes to " + stored + " for all that is stored."));
  }
}
