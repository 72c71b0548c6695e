package org.partisim.experiments.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;
import static org.partisim.experiments.scenario.Examples.SMALL;
import static org.partisim.experiments.scenario.Examples.assertRoundTrips;
import static org.partisim.experiments.scenario.Examples.producer;
import static org.partisim.experiments.scenario.Examples.scenario;
import static org.partisim.experiments.scenario.Examples.study;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.distribution.LogNormalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.model.profile.Figure;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Config;
import org.partisim.model.spec.Distribution;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

class StudyTest {
  private static Path stored(String name) throws Exception {
    return Path.of(Resources.getResource(StudyTest.class, "version-1/" + name).toURI());
  }

  @Test
  void defaultsAreThoseOfTheLibrary() {
    assertThat(scenario())
        .isEqualTo(
            Scenario.of(ClusterSpec.of(MetadataMode.KRAFT, 3), TopicSpec.of("t", 6, 3))
                .withProducers(ProducerSpec.of("p", "t", new Rate.Constant(100), 1000))
                .withGroups(GroupSpec.of("g", "t", 2)));
  }

  @Test
  void readsTheStoredScenarioOfVersion1() throws Exception {
    Study study = Study.load(stored("scenario.yaml").toString(), List.of(), List.of());
    assertThat(study.pointCount()).isEqualTo(6);
    assertThat(study.replications()).isEqualTo(2);
    assertThat(study.charts()).map(Column::name).containsExactly("produced_mb_per_s");
    assertThat(study.notices()).allMatch(notice -> notice.contains("is read from 'traffic.csv'"));
    assertThat(study.point(5).values()).containsExactly("8", "6", "keyed");

    Scenario scenario = study.point(0).scenario();
    assertThat(scenario.resolutionNanos()).isEqualTo(MILLISECOND);
    assertThat(scenario.cluster().brokerZones()).containsExactly(0, 0, 1, 1);
    assertThat(scenario.cluster().hardware()).isEqualTo(ProfileFile.read(stored("profile.yaml")));
    assertThat(scenario.cluster().settings().number(Setting.RETENTION_MS)).isEqualTo(86_400_000);
    assertThat(scenario.topics().get(0))
        .isEqualTo(
            new TopicSpec(
                "shop.orders",
                1,
                2,
                2,
                List.of(List.of(0, 2), List.of(3, 1)),
                List.of(3.0, 1.0),
                0,
                Config.EMPTY,
                null));
    ProducerSpec web = scenario.producers().get(0);
    assertThat(web.rate())
        .isEqualTo(
            new Rate.Curve(
                List.of(new Rate.Point(0, 200), new Rate.Point(60 * SECOND, 502)), false));
    assertThat(web.config())
        .isEqualTo(
            Config.EMPTY
                .with(Setting.ACKS, "all")
                .with(Setting.LINGER_MS, 10)
                .with(Setting.COMPRESSION_TYPE, "lz4"));
    assertThat(web.roundTripNanos()).isEqualTo(20 * MILLISECOND);
    assertThat(scenario.groups().get(0).autoscale().options()).containsEntry("lagThreshold", "300");
    assertThat(scenario.events())
        .containsExactly(
            EventSpec.of(40 * SECOND, EventSpec.Action.SLOW, "broker-2")
                .withName("lag")
                .withSpanNanos(20 * MILLISECOND),
            EventSpec.of(60 * SECOND, EventSpec.Action.ROLLING_RESTART, "billing")
                .withName("deploy")
                .withSpanNanos(5 * SECOND),
            EventSpec.of(120 * SECOND, EventSpec.Action.ADD_PARTITIONS, "tenant")
                .withName("grow")
                .withCount(8),
            EventSpec.of(180 * SECOND, EventSpec.Action.REMOVE_BROKER, "broker-4")
                .withName("shrink")
                .withThrottle(10_000_000));
    assertThat(study.toYaml()).doesNotContain("traffic.csv", "profile.yaml");
    assertRoundTrips(study);
  }

  @Test
  void readsTheStoredProfileOfVersion1() throws Exception {
    assertThat(ProfileFile.read(stored("profile.yaml")))
        .isEqualTo(
            Hardware.preset("m5.4xlarge")
                .with(Machine.CORES, 24)
                .with(Machine.CPU_SPEED, 1.25)
                .with(Machine.NETWORK, 3.125e9)
                .with(Machine.FSYNC, 80_000)
                .with(Machine.PRICE, 410));
  }

  @Test
  void aProfileKeepsEveryFigureExactly(@TempDir Path folder) throws IOException {
    Hardware hardware = Hardware.preset("lab-2-core");
    for (Figure figure : Hardware.FIGURES.values()) {
      hardware = hardware.with(figure, hardware.get(figure) * Math.PI / 3 + 1.0 / 7);
    }
    assertThat(
            ProfileFile.read(
                Files.writeString(folder.resolve("p.yaml"), ProfileFile.write(hardware))))
        .isEqualTo(hardware);
  }

  @Test
  void theStarterAndEveryBundledStudyRead() {
    assertRoundTrips(Study.parse("starter", BundledStudies.starter(), List.of()));
    for (String name : BundledStudies.names()) {
      Study study = Study.load(name, List.of(), List.of());
      assertThat(study.description()).as(name).isNotEmpty();
      assertRoundTrips(study);
    }
  }

  @Test
  void aFileSavedOnWindowsReadsAlike(@TempDir Path folder) throws IOException {
    String text = "\uFEFF" + SMALL.replace("\n", "\r\n").replace("  t:", "\u00A0\u00A0t:");
    Study study =
        Study.load(
            Files.writeString(folder.resolve("my.cluster.yaml"), text).toString(),
            List.of(),
            List.of());
    assertThat(study.point(0).scenario()).isEqualTo(scenario());
    assertThat(study.name()).isEqualTo("my.cluster");
  }

  @Test
  void anchorsAndMergesShareKeys() {
    String text =
        "cluster:\ntopics:\n  a: &big {partitions: 9, replication: 2}\n  b: {<<: *big, replication: 1}\n";
    assertThat(Study.parse("x", text, List.of()).point(0).scenario().topics())
        .containsExactly(TopicSpec.of("a", 9, 2), TopicSpec.of("b", 9, 1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          50_000/s     | 50000
          5e4 msg/sec  | 50000
          120/min      | 2
          50 mb/s      | 50000
          50MBps       | 50000
          8Mbps        | 1000
          1MiB/s       | 1048.576
          0            | 0
          MAX          | Infinity
          """)
  void ratesAreReadAsTyped(String rate, double perSecond) {
    assertThat(producer("producers.p.rate=" + rate).rate()).isEqualTo(new Rate.Constant(perSecond));
  }

  @Test
  void shapesFollowScaleAndSpeed() {
    Rate day =
        producer("producers.p.rate={cycle: {low: 100/s, high: 1MB/s}, speed: 1440, scale: 2}")
            .rate();
    assertThat(day.perSecondAt(0)).isCloseTo(200, within(1e-9));
    assertThat(day.perSecondAt(30 * SECOND)).isCloseTo(2000, within(1e-9));
    assertThat(
            producer("producers.p.rate={ramp: {1min: 60/s, 0s: 0/s}}")
                .rate()
                .perSecondAt(10 * SECOND))
        .isEqualTo(10);
    assertThat(producer("producers.p.rate.scale=3").rate().perSecondAt(SECOND)).isEqualTo(300);
  }

  @Test
  void sizesReduceToTheirMoments() {
    assertThat(producer("producers.p.record-size=1 kib").recordSize())
        .isEqualTo(Distribution.fixed(1024));
    assertThat(producer("producers.p.record-size={mix: {100B: 1, 300B: 1}}").recordSize())
        .isEqualTo(new Distribution(200, 100, Map.of(100.0, 0.5, 300.0, 0.5)));
    assertThat(producer("producers.p.record-size={min: 100B, max: 700B}").recordSize().deviation())
        .isCloseTo(173.205, within(1e-3));

    var lognormal = new LogNormalDistribution(Math.log(500), 0.8);
    Distribution size =
        producer(
                "producers.p.record-size={median: 500B, p99: "
                    + lognormal.inverseCumulativeProbability(0.99)
                    + "B}")
            .recordSize();
    assertThat(size.mean()).isCloseTo(lognormal.getNumericalMean(), withinPercentage(1e-4));
    assertThat(size.deviation())
        .isCloseTo(Math.sqrt(lognormal.getNumericalVariance()), withinPercentage(1e-4));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          acks=-1                         | ACKS               | all
          acks=ALL                        | ACKS               | all
          batch.size=16KiB                | BATCH_SIZE         | 16384
          linger.ms=2s                    | LINGER_MS          | 2000
          linger.ms=1_000                 | LINGER_MS          | 1000
          enable.idempotence=False        | ENABLE_IDEMPOTENCE | false
          queue.buffering.max.kbytes=1024 | BUFFER_MEMORY      | 1048576
          queue.buffering.max.kbytes=2MB  | BUFFER_MEMORY      | 2000000
          partitioner.class=org.apache.kafka.clients.producer.RoundRobinPartitioner | PARTITIONER_CLASS | round-robin
          """)
  void settingsAreNormalised(String set, Setting setting, String value) {
    assertThat(producer("producers.p.config." + set).config().values())
        .isEqualTo(Map.of(setting, value));
  }

  @Test
  void retentionTakesTheFinestUnitStated() {
    assertThat(retention("{log.retention.minutes: 2, log.retention.hours: 1}")).isEqualTo(120_000);
    assertThat(retention("{log.retention.hours: 1, log.retention.ms: 5}")).isEqualTo(5);
    assertThat(retention("{log.retention.hours: -1}")).isEqualTo(-1);
  }

  private static long retention(String config) {
    return scenario("cluster.config=" + config).cluster().settings().number(Setting.RETENTION_MS);
  }

  @Test
  void defaultsFollowWhatIsStated() {
    assertThat(scenario("duration=6s").warmupNanos()).isEqualTo(3 * SECOND);
    assertThat(scenario("cluster.metadata=ZooKeeper").cluster().kafka())
        .isEqualTo(new KafkaVersion(3, 9));
    assertThat(scenario("cluster.brokers=2").topics().get(0).replication()).isEqualTo(2);
    assertThat(scenario("cluster={metadata: kraft-combined, brokers: 1}").cluster().controllers())
        .isEqualTo(1);
    assertThat(scenario("cluster.broker-zones=[1, 3, 2]").cluster().zones()).isEqualTo(3);
  }

  @Test
  void aSharedHostRunsEverything() {
    Scenario scenario = scenario("cluster.hosts=shared", "cluster.hardware=lab-2-core");
    assertThat(
            List.of(
                scenario.cluster().controllerHardware(),
                scenario.producers().get(0).hardware(),
                scenario.groups().get(0).hardware()))
        .containsOnly(Hardware.preset("lab-2-core"));
  }

  @Test
  void eventsMayNameAnAddedBroker() {
    assertThat(
            scenario(
                    "events={late: {at: 30s, do: kill, target: Broker 4}, more: {at: 20s, do: add-broker}}")
                .events()
                .get(0)
                .target()
                .toString())
        .isEqualTo("broker-4");
  }

  @Test
  void ignoredSettingsGiveOneNoticeAndSecretsAreNotWritten() {
    Study study =
        study(
            "topics.t.config.message.timestamp.type=LogAppendTime",
            "topics.u={config: {message.timestamp.type: CreateTime}}",
            "producers.p.config.sasl.jaas.config=hunter2");
    assertThat(study.notices())
        .containsExactly(
            "topics.t.config.message.timestamp.type (and 1 more like it) is not modelled and has no effect",
            "producers.p.config.sasl.jaas.config is not modelled and has no effect");
    assertThat(study.toYaml()).doesNotContain("hunter2").contains("LogAppendTime");

    Study swept =
        study("sweep.producers.p=[{topic: t, rate: max, config: {ssl.key.password: hunter2}}]");
    assertThat(swept.toYaml() + swept.point(0).values()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<script>",
        "=1+1",
        "a: b # c",
        "null",
        "3.10",
        "münchen 😀",
        "it's",
        "*x",
        "[a]",
        " a"
      })
  void oddNamesSurviveTheResolvedFile(String name) {
    String quoted = '"' + name + '"';
    Study study =
        Study.parse(
            "x", SMALL.replace("  g:", "  " + quoted + ":") + "description: " + quoted, List.of());
    assertThat(study.point(0).scenario().groups().get(0).name()).isEqualTo(name);
    assertRoundTrips(study);
  }

  @Test
  void goalsCompareInTheColumnsUnit() {
    List<Goal> goals =
        study(
                "goals.unavailable_ms=< 2s",
                "goals.steady_produced_mb_per_s=>= 1GB/s",
                "goals.disk_full_hours=> 2d")
            .goals();
    assertThat(goals)
        .map(Goal::toString)
        .containsExactly(
            "unavailable_ms < 2000", "steady_produced_mb_per_s >= 1000", "disk_full_hours > 48");
    assertThat(goals).map(goal -> goal.isMet(goal.limit())).containsExactly(false, true, false);
    assertThat(goals).map(goal -> goal.isMet(Double.NaN)).containsExactly(false, false, true);
  }

  @Test
  void aNameInAPathMayHoldAnEqualsSign() {
    Study study =
        Study.parse("s", "cluster: {}\ntopics: {'=1+1': {}}", List.of("topics.=1+1.partitions=7"));
    assertThat(study.point(0).scenario().partitionCount()).isEqualTo(7);
  }
}
