package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Study;

/** Merges files, and perhaps a live cluster, into the text of one scenario. */
public final class Importer {
  private static final ImmutableList<String> DOCUMENT_KEYS =
      ImmutableList.of(
          "kind",
          "driverClass",
          "partitionsPerTopic",
          "services",
          "Resources",
          "spring",
          "terraform_version");
  private static final Pattern DOCUMENT_KEY =
      Pattern.compile(
          "^[\\h-]*+\"?(" + String.join("|", DOCUMENT_KEYS) + ")\"?\\h*:", Pattern.MULTILINE);

  private final Inventory found = new Inventory();
  private final Strimzi strimzi = new Strimzi();
  private final OpenMessaging openMessaging = new OpenMessaging();
  private final Containers containers = new Containers();
  private final Kubernetes kubernetes = new Kubernetes();
  private final Msk msk = new Msk();
  private final TopicTraffic traffic = new TopicTraffic();
  private final KafkaMetrics metrics = new KafkaMetrics(found);
  private final PrometheusText scrapes = new PrometheusText();
  private final List<Source> sources;
  private final TrafficHints hints;

  /** The documents that a reader took, whose unused keys are listed in the end. */
  private final ListMultimap<String, Doc> taken = LinkedListMultimap.create();

  /**
   * Reads the files' text at once, so that a wrong name is reported before any cluster is watched.
   */
  public Importer(List<Path> files, TrafficHints hints) {
    this.sources = files.stream().distinct().map(Source::of).toList();
    this.hints = hints;
  }

  /** A live cluster's servers, without its topics and clients. */
  public static Study servers(ClusterAccess cluster) {
    Importer importer = new Importer(List.of(), TrafficHints.NONE);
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
    kubernetes.addTo(containers, found);
    containers.addTo(found);
    strimzi.addTo(found);
    msk.addTo(found);
    openMessaging.addDriverTo(found);
    // A reassignment says what is to be, so it overrides what is, whatever the order of the files.
    sources.forEach(source -> source.run(() -> ToolJson.readReassignment(source, found)));
    scrapes.addTo(metrics, hints);
    metrics.addTo(traffic);
    traffic.addTo(found);
    if (found.notes.sentences(Notes.Kind.READ).isEmpty() && !sources.isEmpty()) {
      throw new BadInputException(
          sources.get(0).path()
              + ": nothing to import: no container runs Kafka, and nothing holds its settings");
    }
    taken.forEach(found.notes::unusedKeys);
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
    checkArgument(!source.text().isBlank(), "nothing to import: the file is empty");
    Unrendered.checkText(source.text());
    checkArgument(
        !BenchmarkResult.isIn(source),
        "this is a benchmark's result, which 'partisim calibrate' reads; import its workload and driver");
    boolean read =
        holdsDocument(source.text())
            ? readDocuments(source, Documents.parse(source.text()))
            : noted(source, "a Prometheus scrape", scrapes.collect(source))
                || readToolOutput(source)
                || readOtherText(source);
    checkArgument(
        read,
        "nothing to import. Expected the output of Kafka's tools, settings, a description of a deployment, a benchmark's workload, or traffic from monitoring; 'partisim import --help' lists them");
  }

  /** A plain search comes first, because the pattern is slow on a large cluster's tool output. */
  private static boolean holdsDocument(String text) {
    return DOCUMENT_KEYS.stream().anyMatch(text::contains) && DOCUMENT_KEY.matcher(text).find();
  }

  /** One saved terminal session may hold the output of several tools. */
  private boolean readToolOutput(Source source) {
    return Stream.of(
            noted(source, "topics", TopicsDescribe.read(source, found)),
            noted(source, "consumer groups", GroupsDescribe.read(source, found)),
            noted(source, "client quotas", found.quotas.read(source)),
            noted(source, "log directories", ToolJson.readLogDirs(source, found)),
            noted(source, "a reassignment", ToolJson.holdsReassignment(source)),
            noted(source, "a producer benchmark", PerfTest.readLast(source, found)))
        .anyMatch(read -> read);
  }

  private boolean readOtherText(Source source) {
    if (!Documents.mightBeIn(source.text())) {
      return readPlainText(source);
    }
    List<Doc> documents;
    try {
      documents = Documents.parse(source.text());
    } catch (IllegalArgumentException e) {
      // Properties may be written with colons too, and need not be valid YAML then.
      if (!Documents.isJson(source.text()) && readPlainText(source)) {
        return true;
      }
      throw e;
    }
    return readDocuments(source, documents)
        || (documents.stream().allMatch(Importer::isFlat)
            && !Documents.isJson(source.text())
            && readPlainText(source));
  }

  private static boolean isFlat(Doc doc) {
    return !doc.hasValue(Doc::isMap);
  }

  private boolean readPlainText(Source source) {
    return SettingsFile.read(source, SettingsFile.entries(source.text()), found)
        || noted(
            source, "a table of traffic", TopicTable.read(source, hints, traffic, found.notes));
  }

  private boolean readDocuments(Source source, List<Doc> documents) {
    if (Spring.readYaml(source, documents, found)) {
      return true;
    }
    boolean any = false;
    for (Doc doc : documents) {
      if (doc.has("items")) {
        any |= readDocuments(source, doc.at("items").items());
      } else if (readDocument(source, doc)) {
        taken.put(source.name(), doc);
        any = true;
      } else if (doc.has("kind")) {
        found.notes.otherResource(source, doc.at("kind").text());
      } else {
        Unrendered.checkDocument(source, doc);
        any |= isFlat(doc) && SettingsFile.read(source, doc.texts(), found);
      }
    }
    return any;
  }

  private boolean readDocument(Source source, Doc doc) {
    return noted(source, "Strimzi resources", strimzi.collect(source, doc))
        || noted(source, "KEDA resources", Keda.read(doc, found))
        || kubernetes.collect(source, doc)
        || Compose.read(source, doc, containers, found.notes)
        || noted(
            source, "a CloudFormation template", CloudFormation.read(source, doc, msk, found.notes))
        || noted(source, "Terraform's JSON", Terraform.read(source, doc, msk, found))
        || noted(source, "a description from Amazon MSK", msk.collectDescription(source, doc))
        || noted(
            source, "a Prometheus query", PrometheusJson.read(source, doc, hints, metrics, traffic))
        || noted(source, "an OpenMessaging workload", openMessaging.readWorkload(doc, found))
        || noted(
            source,
            "an OpenMessaging driver",
            openMessaging.collectDriver(source, doc, found.notes));
  }

  private boolean noted(Source source, String kind, boolean read) {
    if (read) {
      found.notes.read(source.name() + ", " + kind);
    }
    return read;
  }
}
