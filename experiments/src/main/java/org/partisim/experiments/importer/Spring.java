package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.KafkaSettings;
import org.partisim.experiments.scenario.KafkaSettings.Owner;

/** Reads the Kafka settings of a Spring Boot application, Spring Cloud Stream's included. */
final class Spring {
  private static final Pattern WITH_DEFAULT = Pattern.compile("\\$\\{[\\w.-]+:([^{}]*)}");
  private static final Pattern CLIENT =
      Pattern.compile(
          "spring\\.(?:kafka\\.(?:(producer|consumer)\\.)?(properties\\.)?"
              + "|cloud\\.stream\\.kafka\\.binder\\.(?:(producer|consumer)-?properties|(configuration))\\.)(.+)");
  private static final Pattern BINDING =
      Pattern.compile("spring\\.cloud\\.stream\\.bindings\\.([^.]+)\\.destination");
  private static final Pattern WITH_UNIT =
      Pattern.compile("(?i)(\\d{1,12}) ?([kmgt]?b|ms|s|m|h|d)");

  /** Spring's own names that don't follow from Kafka's by their punctuation or a missing unit. */
  private static final ImmutableMap<String, String> RENAMED =
      ImmutableMap.of("fetchminsize", "fetch.min.bytes");

  private static final int MOST_KEYS = 100_000;

  /**
   * By name in lower case, with dots for the underscores of variables. Each is removed as it is
   * read.
   */
  private final Map<String, String> entries = new TreeMap<>();

  private final Map<String, String> common = new TreeMap<>();
  private final Map<String, String> producer = new TreeMap<>();
  private final Map<String, String> consumer = new TreeMap<>();
  private final Inventory found;

  private Spring(Map<String, String> written, Inventory found) {
    this.found = found;
    written.forEach(
        (key, value) ->
            entries.put(
                key.toLowerCase(Locale.ROOT).replaceAll("\\.?\\[|_", ".").replace("]", ""),
                WITH_DEFAULT.matcher(value).replaceAll("$1")));
  }

  /**
   * Returns whether the documents were Spring's. A profile counts only if no other document speaks
   * of Kafka.
   */
  static boolean readYaml(Source source, List<Doc> documents, Inventory found) {
    List<Map<String, String>> plain = new ArrayList<>();
    List<Map<String, String>> profiles = new ArrayList<>();
    for (Doc doc : documents) {
      if (doc.hasKeyLike("spring(\\..*)?")) {
        Map<String, String> entries = new LinkedHashMap<>();
        flatten("", doc, entries);
        boolean isProfile =
            entries.containsKey("spring.config.activate.on-profile")
                || entries.containsKey("spring.profiles");
        (isProfile ? profiles : plain).add(entries);
      }
    }
    profiles.removeIf(entries -> !speaksOfKafka(entries));
    if (!profiles.isEmpty() && plain.stream().noneMatch(Spring::speaksOfKafka)) {
      plain.add(profiles.remove(0));
      found.notes.assumed("The first profile with Kafka settings is active, in", source.name());
    }
    if (!profiles.isEmpty()) {
      found.notes.leftOut("The settings of Spring profiles, in", source.name());
    }
    Map<String, String> merged = new LinkedHashMap<>();
    plain.forEach(merged::putAll);
    return read(source, merged, found);
  }

  private static void flatten(String path, Doc doc, Map<String, String> entries) {
    checkArgument(
        path.length() < 1000 && entries.size() < MOST_KEYS,
        "too many levels or keys for Spring's settings");
    if (doc.isMap()) {
      doc.entries()
          .forEach(
              (key, child) -> flatten(path.isEmpty() ? key : path + "." + key, child, entries));
    } else {
      entries.put(path, doc.joined(","));
    }
  }

  private static boolean speaksOfKafka(Map<String, String> entries) {
    return entries.keySet().stream()
        .anyMatch(key -> key.matches("(?i)spring[._](kafka|cloud[._]stream)[._].*"));
  }

  /** Returns whether the entries, which may be variables, held Spring's settings for Kafka. */
  static boolean read(Source source, Map<String, String> entries, Inventory found) {
    if (!speaksOfKafka(entries)) {
      return false;
    }
    new Spring(entries, found).read(source.stem());
    found.notes.read(source.name() + ", a Spring application's settings");
    return true;
  }

  private void read(String name) {
    String topic = take("spring.kafka.template.default-topic");
    String concurrency = take("spring.kafka.listener.concurrency");
    String transactions = take("spring.kafka.producer.transaction-id-prefix");
    if (!transactions.isEmpty()) {
      producer.put("transactional.id", transactions);
    }
    String acks = take("spring.cloud.stream.kafka.binder.required-acks");
    if (!acks.isEmpty()) {
      producer.put("acks", acks);
    }
    entries.entrySet().removeIf(entry -> readClientSetting(entry.getKey(), entry.getValue()));
    found.cluster.tls |= Stream.of(common, producer, consumer).anyMatch(AllowedSettings::usesTls);
    int producersBefore = found.producerFiles.size();
    boolean bound = readBindings();
    if ((!producer.isEmpty() && found.producerFiles.size() == producersBefore)
        || !topic.isEmpty()) {
      addProducer(name, topic);
    }
    if ((!consumer.isEmpty() && !bound)
        || consumer.containsKey("group.id")
        || !concurrency.isEmpty()) {
      addGroup(settings(Owner.CONSUMER).getOrDefault("group.id", ""), concurrency);
    }
    if (producer.isEmpty() && consumer.isEmpty()) {
      AllowedSettings.readProducer(settings(Owner.PRODUCER), found.anyProducer, found.notes);
      AllowedSettings.readConsumer(settings(Owner.CONSUMER), found.anyGroup, found.notes);
    }
    entries.keySet().forEach(this::noteUnused);
  }

  /**
   * Removes a setting in any of Spring's spellings, and gives its value unless a variable holds
   * that.
   */
  private String take(String name) {
    String key =
        entries.keySet().stream()
            .filter(each -> fold(each).equals(fold(name)))
            .findFirst()
            .orElse(name);
    String value = entries.getOrDefault(key, "");
    if (value.contains("$")) {
      return "";
    }
    entries.remove(key);
    return value;
  }

  private static String fold(String name) {
    return CharMatcher.anyOf(".-").removeFrom(name);
  }

  private boolean readClientSetting(String key, String value) {
    Matcher parts = CLIENT.matcher(key);
    if (!parts.matches()) {
      return false;
    }
    String side = Objects.requireNonNullElse(parts.group(1), Strings.nullToEmpty(parts.group(3)));
    boolean raw = parts.group(2) != null || parts.group(3) != null || parts.group(4) != null;
    String name = raw ? parts.group(5) : kafkaName(parts.group(5));
    if (name.isEmpty()) {
      return false;
    }
    Map<String, String> settings =
        side.isEmpty() ? common : side.equals("producer") ? producer : consumer;
    // What stands under "properties" holds over Spring's own name for the same setting.
    if (raw) {
      settings.put(name, value);
    } else {
      settings.putIfAbsent(name, inKafkasUnit(value));
    }
    return true;
  }

  /** Kafka's name for one of Spring's, or nothing if it has none. */
  private static String kafkaName(String name) {
    String folded = fold(name);
    return Stream.of(Owner.PRODUCER, Owner.CONSUMER)
        .flatMap(owner -> KafkaSettings.known(owner).stream())
        .filter(known -> fold(known).equals(folded) || fold(known).equals(folded + "ms"))
        .findFirst()
        .orElse(RENAMED.getOrDefault(folded, ""));
  }

  /** Spring's KB and MB are powers of 1024, and its m is minutes. */
  private static String inKafkasUnit(String value) {
    if (value.matches("(?i)PT\\d{1,9}(\\.\\d{1,3})?S|PT\\d{1,9}[MH]")) {
      return Long.toString(Duration.parse(value).toMillis());
    }
    Matcher amount = WITH_UNIT.matcher(value);
    return amount.matches()
        ? amount.group(1)
            + amount.group(2).replaceFirst("(?i)(?<=[kmgt])b", "iB").replaceFirst("(?i)^m$", "min")
        : value;
  }

  /** A client's own settings, over the common ones that it knows. */
  private Map<String, String> settings(Owner client) {
    Owner other = client == Owner.PRODUCER ? Owner.CONSUMER : Owner.PRODUCER;
    Map<String, String> settings =
        new TreeMap<>(
            Maps.filterKeys(
                common,
                name ->
                    KafkaSettings.isKnown(client, name) || !KafkaSettings.isKnown(other, name)));
    settings.putAll(client == Owner.PRODUCER ? producer : consumer);
    return settings;
  }

  private void addProducer(String name, String topic) {
    FoundProducer added = found.addProducerFile(name);
    added.topic = topic;
    AllowedSettings.readProducer(settings(Owner.PRODUCER), added, found.notes);
    added.librdkafka = false;
  }

  private FoundGroup addGroup(String id, String concurrency) {
    FoundGroup group = found.groupOrAny(id);
    Map<String, String> settings = settings(Owner.CONSUMER);
    // Spring's listeners commit for themselves unless they are told not to.
    settings.putIfAbsent("enable.auto.commit", "false");
    AllowedSettings.readConsumer(settings, group, found.notes);
    group.commitsAndWaits = true;
    group.librdkafka = false;
    Integer threads = Ints.tryParse(concurrency);
    if (threads != null && group.consumers == 0) {
      group.consumers = Math.max(0, threads);
      found.notes.assumed("The number of consumers is for one instance of each application");
    }
    return group;
  }

  /**
   * Adds Spring Cloud Stream's inputs as groups and its outputs as producers, and returns whether
   * any was an input.
   */
  private boolean readBindings() {
    boolean anyInput = false;
    for (String key : List.copyOf(entries.keySet())) {
      Matcher binding = BINDING.matcher(key);
      if (binding.matches()) {
        String name = binding.group(1);
        String prefix = "spring.cloud.stream.bindings." + name;
        List<String> topics =
            Splitter.on(',').trimResults().omitEmptyStrings().splitToList(take(key));
        String group = take(prefix + ".group");
        if (!group.isEmpty() || name.matches(".*-in-\\d+|.*input")) {
          addGroup(group.isEmpty() ? name : group, take(prefix + ".consumer.concurrency"))
              .topics
              .addAll(topics);
          anyInput = true;
        } else {
          topics.forEach(topic -> addProducer(name, topic));
        }
      }
    }
    return anyInput;
  }

  private void noteUnused(String key) {
    List<String> words = Splitter.on('.').splitToList(key);
    if (AllowedSettings.isAboutSecurity(key)) {
      AllowedSettings.noteSecurity(found.notes);
    } else if (key.matches("(spring|server|logging|management)\\.[a-z\\d.-]+")) {
      int shown =
          key.startsWith("spring.kafka.") || key.startsWith("spring.cloud.stream.")
              ? words.size()
              : 2;
      found.notes.leftOut(
          "Spring's settings that the model ignores, or whose value is a variable",
          String.join(".", words.subList(0, Math.min(shown, words.size()))));
    } else {
      found.notes.withheld("An application's own settings", key);
    }
  }
}
