package org.partisim.experiments.importer;

import com.google.common.collect.Sets;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.partisim.experiments.scenario.KafkaSettings;
import org.partisim.experiments.scenario.KafkaSettings.Owner;
import org.partisim.model.spec.KafkaVersion;

/**
 * A container image, which decides the Kafka release and how variables become settings.
 *
 * @param repository in lower case, with its registry and owner
 */
record Image(String repository, String tag) {
  static final Image UNKNOWN = of("");

  private static final Pattern KAFKA =
      Pattern.compile(
          "(.*/)?(kafka(-native|-docker|-kraft)?|cp-(kafka|server|enterprise-kafka)|confluent-local)");
  private static final Pattern RELEASE =
      Pattern.compile("(?:.*kafka-|2\\.1[123]-|v)?(\\d)\\.(\\d{1,2})(?:\\D.*)?");

  /** The settings that Bitnami's image also takes without the CFG in their variables' prefix. */
  private static final Pattern BITNAMI_SHORT =
      Pattern.compile(
          "(advertised\\.)?listeners|(broker|node)\\.id|process\\.roles|controller\\.quorum\\.voters|zookeeper\\.connect"
              + "|default\\.replication\\.factor|offsets\\.topic\\.replication\\.factor|message\\.max\\.bytes"
              + "|inter\\.broker\\.listener\\.name|listener\\.security\\.protocol\\.map|socket\\.\\w+\\.buffer\\.bytes"
              + "|log\\.(dirs|flush\\.interval\\.\\w+|retention\\.(bytes|hours)|segment\\.bytes)"
              + "|num\\.(io\\.threads|network\\.threads|partitions|recovery\\.threads\\.per\\.data\\.dir)");

  static Image of(String reference) {
    String name = reference.toLowerCase(Locale.ROOT).replaceFirst("@.*", "");
    int colon = name.lastIndexOf(':');
    return colon > name.lastIndexOf('/')
        ? new Image(name.substring(0, colon), name.substring(colon + 1))
        : new Image(name, "");
  }

  boolean isKafka() {
    return KAFKA.matcher(repository).matches();
  }

  boolean isZooKeeper() {
    return repository.endsWith("zookeeper");
  }

  private boolean isConfluent() {
    return isKafka() && repository.matches("(.*/)?(cp|confluent)-[^/]*");
  }

  /** The release of Kafka, if the tag gives it. Debezium tags its image with its own release. */
  Optional<KafkaVersion> kafka() {
    Matcher release = RELEASE.matcher(tag);
    if (!isKafka() || repository.contains("debezium") || !release.matches()) {
      return Optional.empty();
    }
    int major = Integer.parseInt(release.group(1));
    int minor = Integer.parseInt(release.group(2));
    if (!isConfluent()) {
      return Optional.of(new KafkaVersion(major, minor));
    }
    return Optional.of(
        major == 6
            ? new KafkaVersion(2, 6 + minor)
            : new KafkaVersion(Math.max(0, major - (major < 6 ? 3 : 4)), minor));
  }

  /** The settings that the image makes of these variables. An unknown image takes both prefixes. */
  Map<String, String> settings(Map<String, String> variables) {
    Map<String, String> settings = named(variables, "KAFKA_");
    if (isConfluent() || (isKafka() && repository.contains("apache/"))) {
      return settings;
    }
    settings.keySet().removeIf(name -> name.startsWith("cfg."));
    if (repository.contains("bitnami")) {
      settings.keySet().removeIf(name -> !BITNAMI_SHORT.matcher(name).matches());
    }
    settings.putAll(named(variables, "KAFKA_CFG_"));
    return settings;
  }

  /** The settings that variables are named for, although this image doesn't take them so. */
  Set<String> misnamed(Map<String, String> variables) {
    return Sets.filter(
        Sets.difference(UNKNOWN.settings(variables).keySet(), settings(variables).keySet()),
        name -> KafkaSettings.modelled(Owner.CLUSTER).containsKey(name));
  }

  private static Map<String, String> named(Map<String, String> variables, String prefix) {
    Map<String, String> settings = new TreeMap<>();
    variables.forEach(
        (variable, value) -> {
          if (variable.startsWith(prefix)) {
            String words = variable.substring(prefix.length()).toLowerCase(Locale.ROOT);
            settings.put(words.replace('_', '.').replace("...", "-").replace("..", "_"), value);
          }
        });
    return settings;
  }
}
