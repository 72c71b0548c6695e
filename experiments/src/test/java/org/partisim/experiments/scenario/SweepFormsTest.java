package org.partisim.experiments.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.experiments.scenario.Examples.SMALL;
import static org.partisim.experiments.scenario.Examples.assertRoundTrips;
import static org.partisim.experiments.scenario.Examples.points;
import static org.partisim.experiments.scenario.Examples.refusal;
import static org.partisim.experiments.scenario.Examples.study;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

class SweepFormsTest {
  private static Study swept(String sweep, String... sets) {
    return Study.parse("small", SMALL + "sweep: " + sweep, List.of(sets));
  }

  private static String labels(Study study) {
    return points(study).stream()
        .map(point -> String.join("+", point.values()))
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {cluster.brokers: [3, 4], topics.t.count: [1, 2]}                     | 3+1 3+2 4+1 4+2
          {together: {cluster.brokers: [3, 4], topics.t.count: [1, 2]}, cluster.tls: [yes, no]} | 3+1+yes 3+1+no 4+2+yes 4+2+no
          {cluster.tls: yes, together: [{cluster.brokers: [3, 4], cluster.zones: [1, 2]}]} | yes+3+1 yes+4+2
          {topics.t.partitions: {from: 1, to: 1000, factor: 10}}                | 1 10 100 1000
          {topics.t.partitions: {from: 1, to: 4, factor: 1.3}}                  | 1 2 3 4
          {topics.t.partitions: {from: 1, to: 100, points: 5, spacing: geometric}} | 1 3 10 32 100
          {producers.p.config.linger.ms: {from: 0, to: 100, points: 5}}         | 0 25 50 75 100
          {producers.p.rate: {from: 10MB/s, to: 45MB/s, step: 10MB/s}}          | 10MB/s 20MB/s 30MB/s 40MB/s
          {producers.p.rate: {from: 1000/s, to: 4000/s, factor: 2}}             | 1000/s 2000/s 4000/s
          {producers.p.rate.scale: {from: 0.1, to: 0.3, step: 0.1}}             | 0.1 0.2 0.3
          {producers.p.config.batch.size: {from: 16KiB, to: 1MiB, factor: 8}}   | 16KiB 128KiB 1MiB
          {producers.p.config.linger.ms: {from: 1s, to: 2s, points: 4}}        | 1s 1.333s 1.667s 2s
          {groups.g.processing: {from: 500us, to: 2ms, factor: 2}}              | 500us 1ms 2ms
          {producers.p.keys: [none, {count: 5}, {label: hot, value: {count: 5, zipf: 2}}]} | none {count: 5} hot
          {events.e.at: [20s, 30s], events.e: [null, {do: reassign}]}           | 20s+null 20s+{do: reassign} 30s+null 30s+{do: reassign}
          {cluster.hardware.preset: [m5.large, m7g.large]}                      | m5.large m7g.large
          {groups.g.autoscale.policy: [none, keda]}                             | none keda
          {duration: [4s, 60s], cluster.brokers: [1, 3]}                        | 4s+1 4s+3 60s+1 60s+3
          """)
  void expandsAndResolves(String sweep, String labels) {
    assertThat(labels(swept(sweep))).isEqualTo(labels);
    assertRoundTrips(swept(sweep));
  }

  @Test
  void defaultsThatVaryStayOpenInTheResolvedFile() {
    Study study = swept("{cluster.metadata: [zookeeper, kraft]}");
    assertThat(points(study))
        .map(point -> point.scenario().cluster().kafka().toString())
        .containsExactly("3.9", "4.4");
    assertThat(study.toYaml()).contains("linger.ms: 0 in Kafka 3.9; 5 in Kafka 4.4");
    assertRoundTrips(study);
  }

  @Test
  void aSetPinsASweptPath() {
    String sweep =
        "{topics.t.count: [1, 2], together: {cluster.brokers: [3, 3, 4], cluster.zones: [1, 2, 3]}}";
    Study study = swept(sweep, "topics.t.count=7", "cluster.zones=2");
    assertThat(labels(study)).isEqualTo("3 4");
    assertThat(study.point(1).scenario().topics().get(0).count()).isEqualTo(7);
    assertThat(swept(sweep, "cluster={brokers: 5}").sweptPaths())
        .containsExactly("topics.t.count", "cluster.zones");
    assertThat(swept(sweep, "sweep=null").pointCount()).isEqualTo(1);
  }

  @Test
  void aSetInsideASweptValueReachesEachOne() {
    Study study =
        swept("{cluster.hardware: [m5.large, m7g.large]}", "cluster.hardware.disk-size=4TB");
    assertThat(labels(study)).isEqualTo("m5.large m7g.large");
    assertThat(study.point(0).scenario().cluster().hardware())
        .isEqualTo(Hardware.preset("m5.large").with(Machine.DISK_SIZE, 4e12));
    assertRoundTrips(study);
  }

  @Test
  void theCommandLineReplacesAndAddsAxes() {
    Study study =
        swept("{cluster.brokers: [3, 4], cluster.tls: [yes, no]}")
            .with(
                List.of(),
                List.of(
                    "cluster.brokers=[5]",
                    "topics.t.count={from: 1, to: 2, step: 1}",
                    "cluster.tls=no"));
    assertThat(labels(study)).isEqualTo("5+no+1 5+no+2");
    assertThat(study.only(1).point(0))
        .isEqualTo(new Point(0, List.of(), List.of(), study.point(1).scenario()));
  }

  @Test
  void namesMayContainDots() {
    Scenario scenario =
        study(
                "topics.a.b={partitions: 2}",
                "topics.a.b.config.min.insync.replicas=2",
                "topics.a.b.partitions=5")
            .point(0)
            .scenario();
    assertThat(scenario.topics().get(1))
        .isEqualTo(TopicSpec.of("a.b", 5, 3).with(Setting.MIN_INSYNC_REPLICAS, 2));
  }

  @Test
  void sweptFilesAreWrittenOutAndKeepTheirNames(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("a.csv"), "time,rate\n0,1\n5,2\n");
    Path profile = Files.writeString(folder.resolve("a.yaml"), "cores: 3");
    Path file =
        Files.writeString(
            folder.resolve("s.yaml"),
            SMALL + "sweep: {producers.p.rate: [a.csv, 5/s], cluster.hardware: [a.yaml]}");
    Study study = Study.load(file.toString(), List.of(), List.of());
    Files.delete(profile);
    assertThat(labels(study)).isEqualTo("a.csv+a.yaml 5/s+a.yaml");
    assertRoundTrips(study);
  }

  @Test
  void aRealLayoutIsDroppedWhereTheClusterIsChanged() {
    Study real = study("topics.t={replicas: [[1, 2], [2, 3]], weights: [1, 2]}");
    Study study = real.with(List.of(), List.of("cluster.brokers=3,6"));
    assertThat(points(study))
        .map(point -> point.scenario().topics().get(0).replicas().size())
        .containsExactly(2, 0);
    assertThat(study.point(1).scenario().topics().get(0).weights()).hasSize(2);
    assertThat(study.notices())
        .singleElement()
        .asString()
        .startsWith("topics.t.replicas is left out");
    assertRoundTrips(study);
    assertThat(real.with(List.of("topics.t.partitions=9"), List.of()).point(0).scenario().topics())
        .containsExactly(TopicSpec.of("t", 9, 2));
  }

  @Test
  void theLastPointOfALargeSweepIsChecked() {
    assertThat(
            refusal(
                () ->
                    swept(
                        "{topics.t.replication: [1, 2, 3, 4], topics.t.partitions: {from: 1, to: 2500, step: 1}}")))
        .isEqualTo(
            "small:8: topics.t.replication: 4 replicas need as many brokers, and cluster.brokers is 3 (at the sweep's point topics.t.replication=4, topics.t.partitions=1)");
  }
}
