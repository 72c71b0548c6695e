package org.partisim.experiments.importer;

import com.google.common.collect.ImmutableList;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Study;

/** Merges files, and perhaps a live cluster, into the text of one scenario. */
public final class Importer {
  private static final ImmutableList<String> YAML_KEYS =
      ImmutableList.of("kind", "driverClass", "partitionsPerTopic");
  private static final Pattern YAML_DOCUMENT =
      Pattern.compile(
          "^[\\h-]*+\"?(" + String.join("|", YAML_KEYS) + ")\"?\\h*:", Pattern.MULTILINE);

  private final Inventory found = new Inventory();
  private final Strimzi strimzi = new Strimzi();
  private final OpenMessaging openMessaging = new OpenMessaging();

  private final List<Source> sources;

  /**
   * Reads the files' text at once, so that a wrong name is reported before any cluster is watched.
   */
  public Importer(List<Path> files) {
    sources = files.stream().distinct().map(Source::of).toList();
  }

  /** A live cluster's servers, without its topics and clients. */
  public static Study servers(ClusterAccess cluster) {
    Importer importer = new Importer(List.of());
    boolean local = cluster.withAdmin(admin -> LiveCluster.readServers(admin, importer.found));
    importer.found.cluster.tls |= cluster.usesTls();
    return Study.parse(
        "live",
        importer.scenario(),
        local
            ? List.of(
                "cluster.hosts=shared",
                "cluster.hardware.cores=" + Runtime.getRuntime().availableProcessors())
            : List.of());
  }

  /** Adds what a cluster says about itself, watching its traffic for a while. */
  public void addCluster(ClusterAccess cluster, Duration watch) {
    LiveCluster.read(cluster, watch, found);
  }

  /**
   * The scenario, with the files laid over the live cluster.
   *
   * @throws BadInputException if a file is damaged or of no known kind
   */
  public String scenario() {
    sources.forEach(source -> source.run(() -> read(source)));
    strimzi.addTo(found);
    openMessaging.addDriverTo(found);
    // A reassignment says what is to be, so it overrides what is, whatever the order of the files.
    sources.forEach(source -> source.run(() -> ToolJson.readReassignment(source, found)));
    Assumptions.complete(found);
    String text = ScenarioText.of(found);
    try {
      Study.parse("imported", text, List.of());
    } catch (BadInputException e) {
      throw new BadInputException("what was imported makes no valid scenario:\n" + e.getMessage());
    }
    return text;
  }

  private void read(Source source) {
    if (holdsYamlDocument(source.text())) {
      if (readDocuments(source, Doc.parse(source.text()))) {
        return;
      }
    } else if (readToolOutput(source) || PropertiesFile.read(source, found)) {
      return;
    }
    throw new IllegalArgumentException(
        "nothing to import. Expected the output of kafka-topics, kafka-consumer-groups or kafka-log-dirs with --describe, or of"
            + " kafka-producer-perf-test; reassignment JSON; Kafka .properties; Strimzi or KEDA resources; or an OpenMessaging workload or driver");
  }

  /** A plain search comes first, because the pattern is slow on a large cluster's tool output. */
  private static boolean holdsYamlDocument(String text) {
    return YAML_KEYS.stream().anyMatch(text::contains) && YAML_DOCUMENT.matcher(text).find();
  }

  /** One saved terminal session may hold the output of several tools. */
  private boolean readToolOutput(Source source) {
    return Stream.of(
            noted(source, "topics", TopicsDescribe.read(source, found)),
            noted(source, "consumer groups", GroupsDescribe.read(source, found)),
            noted(source, "log directories", ToolJson.readLogDirs(source, found)),
            noted(source, "a reassignment", ToolJson.holdsReassignment(source)),
            noted(source, "a producer benchmark", PerfTest.readLast(source, found)))
        .anyMatch(read -> read);
  }

  private boolean readDocuments(Source source, List<Doc> documents) {
    boolean any = false;
    for (Doc doc : documents) {
      if (doc.at("items").isPresent()) {
        any |= readDocuments(source, doc.at("items").items());
      } else if (noted(source, "Strimzi resources", strimzi.collect(source, doc))
          || noted(source, "KEDA resources", Keda.read(doc, found))
          || noted(
              source, "an OpenMessaging workload", openMessaging.readWorkload(source, doc, found))
          || noted(
              source,
              "an OpenMessaging driver",
              openMessaging.collectDriver(source, doc, found.notes))) {
        any = true;
      } else if (doc.isPresent()) {
        found.notes.leftOut("Resources of other kinds, in", source.name());
      }
    }
    return any;
  }

  private boolean noted(Source source, String kind, boolean read) {
    if (read) {
      found.notes.read(source.name() + ", " + kind);
    }
    return read;
  }
}
