package org.partisim.experiments.importer;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.partisim.model.profile.Machine;

/** What a Compose file or a Kubernetes workload says about a set of alike containers. */
final class Container {
  private static final Pattern OVERRIDE =
      Pattern.compile("--override[ =]+['\"]?([\\w.]+)=['\"]?([^\\s'\"]*)");

  private static final Pattern TOOL =
      Pattern.compile("kafka-(topics|con|acls|producer)|cub |sleep|tail ");

  final Source source;
  final String name;
  Image image = Image.UNKNOWN;
  int replicas = 1;
  String command = "";
  final Map<String, String> variables = new LinkedHashMap<>();

  /** From the server's {@code .properties} files that it mounts. */
  final Map<String, String> mounted = new LinkedHashMap<>();

  final Map<Machine, Double> hardware = new EnumMap<>(Machine.class);

  Container(Source source, String name) {
    this.source = source;
    this.name = name;
  }

  /** Its settings as a server: from files, then variables, then its command line. */
  Map<String, String> settings() {
    Map<String, String> settings = new TreeMap<>(mounted);
    settings.putAll(image.settings(variables));
    OVERRIDE.matcher(command).results().forEach(pair -> settings.put(pair.group(1), pair.group(2)));
    return settings;
  }

  boolean isZooKeeper() {
    return image.isZooKeeper() || command.contains("zookeeper-server-start");
  }

  /** Kafka's image also runs its tools, and other images are told where Kafka is. */
  boolean isKafka() {
    Map<String, String> settings = settings();
    if (isZooKeeper()
        || command.contains("connect-distributed")
        || command.contains("mirror-maker")) {
      return false;
    }
    boolean runsTool = TOOL.matcher(command).find();
    return command.contains("kafka-server-start")
        || Stream.of("process.roles", "advertised.listeners").anyMatch(settings::containsKey)
        || (!runsTool && Stream.of("broker.id", "node.id").anyMatch(settings::containsKey))
        || (!runsTool && image.isKafka() && (command.isEmpty() || ServerSettings.areIn(settings)));
  }
}
