package org.partisim.experiments.importer;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.partisim.experiments.scenario.KafkaSettings;
import org.partisim.experiments.scenario.KafkaSettings.Owner;

/** Reads Kafka settings by name, and tells by those names whose they are. */
final class SettingsFile {
  private static final Pattern QUOTED = Pattern.compile("^([\"'])(.*)\\1$");
  private static final Pattern EXPORT = Pattern.compile("^\\h*export\\h+", Pattern.MULTILINE);

  private SettingsFile() {}

  /** The entries of a {@code .properties} file, without the space around their values. */
  static Map<String, String> parse(String text) {
    Properties properties = new Properties();
    try {
      // A Windows path such as C:\\users would otherwise be taken for a broken Unicode escape.
      properties.load(new StringReader(text.replaceAll("(?<!\\\\)\\\\u(?!\\p{XDigit}{4})", "u")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, String> entries = new TreeMap<>();
    properties.forEach((key, value) -> entries.put(key.toString(), value.toString().strip()));
    return entries;
  }

  /** The same, as people type it for a shell: values may be quoted, and variables exported. */
  static Map<String, String> entries(String text) {
    Map<String, String> entries = parse(EXPORT.matcher(text).replaceAll(""));
    entries.replaceAll((key, value) -> QUOTED.matcher(value).replaceFirst("$2"));
    return entries;
  }

  /** Returns whether the entries were settings of a server, of clients or of Spring. */
  static boolean read(Source source, Map<String, String> entries, Inventory found) {
    if (Spring.read(source, entries, found)) {
      return true;
    }
    Map<String, String> fromVariables = Image.UNKNOWN.settings(entries);
    Map<String, String> settings = fromVariables.isEmpty() ? entries : fromVariables;
    if (ServerSettings.areIn(settings)) {
      ServerSettings.read(settings, found);
      found.notes.read(source.name() + ", a server's settings");
      return true;
    }
    return readClient(source, settings, found);
  }

  private static boolean readClient(Source source, Map<String, String> entries, Inventory found) {
    Map<String, String> producing =
        Maps.filterKeys(entries, name -> !isOnlyFor(Owner.CONSUMER, name));
    Map<String, String> consuming =
        Maps.filterKeys(entries, name -> !isOnlyFor(Owner.PRODUCER, name));
    boolean producer = consuming.size() < entries.size();
    boolean consumer = producing.size() < entries.size();
    if (entries.keySet().stream().noneMatch(name -> KafkaSettings.isKnown(Owner.PRODUCER, name))
        && !consumer) {
      return false;
    }
    found.cluster.tls |= AllowedSettings.usesTls(entries);
    if (producer || !consumer) {
      AllowedSettings.readProducer(
          producing,
          producer ? found.addProducerFile(source.stem()) : found.anyProducer,
          found.notes);
    }
    if (consumer || !producer) {
      AllowedSettings.readConsumer(
          consuming,
          consumer ? found.groupOrAny(entries.getOrDefault("group.id", "")) : found.anyGroup,
          found.notes);
    }
    found.notes.read(
        source.name()
            + (producer == consumer ? ", clients'" : producer ? ", a producer's" : ", a consumer's")
            + " settings"
            + (AllowedSettings.isLibrdkafka(entries) ? " for librdkafka" : ""));
    return true;
  }

  /** Whether one kind of client knows the name and the other doesn't. */
  private static boolean isOnlyFor(Owner client, String name) {
    return KafkaSettings.isKnown(client, name)
        && !KafkaSettings.isKnown(client == Owner.PRODUCER ? Owner.CONSUMER : Owner.PRODUCER, name);
  }
}
