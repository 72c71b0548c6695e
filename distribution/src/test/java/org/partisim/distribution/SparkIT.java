package org.partisim.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The release on a real standalone Spark cluster, whose processes all listen on loopback. */
@DisabledOnOs(OS.WINDOWS)
class SparkIT {
  private static final Path SPARK_HOME = Release.PROJECT.resolve("sim-spark/target/spark");
  private static final String LOOPBACK = "127.0.0.1";
  private static final String QUICK_JVM = "-XX:TieredStopAtLevel=1";
  private static final Map<String, String> ENVIRONMENT =
      Map.of(
          "SPARK_HOME",
          SPARK_HOME.toString(),
          "SPARK_SCALA_VERSION",
          "2.13",
          "SPARK_LOCAL_IP",
          LOOPBACK,
          "SPARK_LOCAL_HOSTNAME",
          LOOPBACK,
          "JAVA_OPTS",
          QUICK_JVM
              + " -Dspark.starvation.timeout=2s -Dspark.executor.memory=512m -Dspark.executor.extraJavaOptions="
              + QUICK_JVM);

  @TempDir static Path folder;
  private static Release release;
  private static List<String> sweep;

  @BeforeAll
  static void runLocally() throws Exception {
    release = Release.unpackIn(folder.resolve("with spaces"));
    sweep =
        List.of(
            "run",
            release.smallScenario().toString(),
            "--set=replications=10",
            "--set=duration=20s",
            "--set=events.fault.at=18s",
            "--sweep=topics.orders.partitions=3,12,48");
    Command.run(
        folder, Map.of(), words(List.of(release.launcher()), sweep, List.of("--out=local")));
  }

  @Test
  void losingAWorkerMidwayChangesNoByte() throws Exception {
    try (Command master = master()) {
      String url = urlOf(master);
      try (Command doomed = worker("doomed", url);
          Command driver = driver("cluster", url)) {
        // Until the second worker starts, only the first can have done or be doing any of the work.
        driver.await(() -> executorLogs("doomed").contains("Running task 3.0"));
        doomed.close();
        try (Command survivor = worker("survivor", url)) {
          assertThat(driver.endsWith(0).err()).contains("Lost executor");
          assertThat(survivor.err()).contains("Asked to launch executor");
        }
      }
    }
    assertThat(executorLogs("doomed")).contains("Finished task");
    assertThat(executorLogs("survivor"))
        .contains("Finished task")
        .doesNotContain("Finished task 0.");
    assertSameBytesAsLocal("cluster");
  }

  @Test
  void aSweepWaitsForAWorkerAndCarriesOnWithoutSparkAfterAKill() throws Exception {
    try (Command master = master();
        Command driver = driver("resumed", urlOf(master))) {
      driver.await(() -> driver.err().contains("has not accepted any resources"));
      try (Command late = worker("late", urlOf(master))) {
        late.await(() -> executorLogs("late").contains("Running task 3.0"));
      }
    }
    Command local =
        Command.run(
            folder, Map.of(), words(List.of(release.launcher()), sweep, List.of("--out=resumed")));
    assertThat(local.err()).containsPattern("Carrying on: \\d+ of 60 runs");
    assertSameBytesAsLocal("resumed");
  }

  @Test
  void anUnreachableMasterIsBadInput() throws Exception {
    int closedPort;
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closedPort = socket.getLocalPort();
    }
    Command run = driver("unreached", "spark://" + LOOPBACK + ":" + closedPort);
    assertThat(run.endsWith(2).err()).contains("no master answers").hasLineCount(1);
  }

  @Test
  void sparkSubmitGivesTheSameBytes() throws Exception {
    List<Object> submit =
        List.of("SparkSubmit", "--master", "local[2]", release.home().resolve("lib/partisim.jar"));
    spark(words(submit, sweep, List.of("--out=submitted", "--spark=local[2]"))).endsWith(0);
    assertSameBytesAsLocal("submitted");
  }

  @Test
  void aPlanIsTheSameOnSpark() throws Exception {
    List<Object> plan =
        List.of(
            release.launcher(),
            "plan",
            release.smallScenario(),
            "--set=duration=20s",
            "--set=events.fault.at=18s",
            "--sweep=cluster.brokers=3,4",
            "--lose=none");

    Command.run(folder, Map.of(), words(plan, List.of("--out=planned")));
    new Command(folder, ENVIRONMENT, words(plan, List.of("--out=on-spark", "--spark=local[2]")))
        .endsWith(0);

    for (String file : List.of("plan.csv", "plan.html", "plan-choice.yaml")) {
      assertThat(folder.resolve("on-spark").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("planned").resolve(file));
    }
  }

  @Test
  void aMisspeltMasterIsBadInput() throws Exception {
    Command run = driver("none", "lokal");
    assertThat(run.endsWith(2).err())
        .contains("--spark lokal: Could not parse")
        .doesNotContain("\tat ");
  }

  private static Command master() throws IOException {
    return spark("master.Master", "--host", LOOPBACK, "--port", 0, "--webui-port", 0);
  }

  private static String urlOf(Command master) throws Exception {
    Pattern address = Pattern.compile("spark://" + LOOPBACK + ":\\d+");
    master.await(() -> address.matcher(master.err()).find());
    return address.matcher(master.err()).results().findFirst().orElseThrow().group();
  }

  private static Command driver(String results, String master) throws IOException {
    return new Command(
        folder,
        ENVIRONMENT,
        words(
            List.of(release.launcher()), sweep, List.of("--out=" + results, "--spark=" + master)));
  }

  private static Command worker(String name, String url) throws IOException {
    return spark(
        "worker.Worker",
        "--host",
        LOOPBACK,
        "--webui-port",
        0,
        "--cores",
        1,
        "--memory",
        "512m",
        "--work-dir",
        folder.resolve(name),
        url);
  }

  /** Starts one of Spark's own programs, as the scripts of a Spark installation do. */
  private static Command spark(Object... classAndArguments) throws IOException {
    List<Object> java =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            QUICK_JVM,
            "-Xmx512m",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "-Dspark.master.rest.enabled=false",
            "-Djava.io.tmpdir=" + folder,
            "-cp",
            SPARK_HOME + "/jars/*",
            "org.apache.spark.deploy." + classAndArguments[0]);
    return new Command(
        folder, ENVIRONMENT, words(java, Arrays.stream(classAndArguments).skip(1).toList()));
  }

  private static Object[] words(List<?>... parts) {
    return Arrays.stream(parts).flatMap(List::stream).toArray();
  }

  private static String executorLogs(String worker) throws IOException {
    StringBuilder logs = new StringBuilder();
    // Down to the executors' folders but not into them, where files come and go.
    try (Stream<Path> folders = Files.walk(Files.createDirectories(folder.resolve(worker)), 2)) {
      for (Path log : folders.map(path -> path.resolve("stderr")).filter(Files::exists).toList()) {
        logs.append(Files.readString(log));
      }
    }
    return logs.toString();
  }

  private static void assertSameBytesAsLocal(String results) throws IOException {
    assertThat(Files.readAllLines(folder.resolve("local/runs.csv"))).hasSize(1 + 2 * 3 * 10);
    try (var files = Files.newDirectoryStream(folder.resolve("local"), "*.{csv,jsonl,yaml,html}")) {
      for (Path local : files) {
        assertThat(folder.resolve(results).resolve(local.getFileName()))
            .hasSameBinaryContentAs(local);
      }
    }
  }
}
