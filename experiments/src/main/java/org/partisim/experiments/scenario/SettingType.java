package org.partisim.experiments.scenario;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Nearest;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.assignment.Assignor;
import org.partisim.model.assignment.Assignors;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.Setting;

/** The value of one modelled Kafka setting, normalised as {@code Config} holds it. */
record SettingType(KafkaSettings.Alias alias) implements Type<String> {
  private static final Pattern ZONE = Pattern.compile("zone-[1-9]\\d{0,3}");
  private static final String RACK_AWARE =
      "org.apache.kafka.common.replica.RackAwareReplicaSelector";

  private static final ImmutableList<String> ISOLATION =
      ImmutableList.of("read_uncommitted read-uncommitted", "read_committed read-committed");

  /** Each text setting's values. The first spelling is the normal one; class names may be whole. */
  private static final ImmutableMap<Setting, List<String>> WORDS =
      ImmutableMap.<Setting, List<String>>builder()
          .put(Setting.ACKS, List.of("0", "1", "all -1"))
          .put(Setting.COMPRESSION_TYPE, List.of("none", "gzip", "snappy", "lz4", "zstd"))
          .put(
              Setting.TOPIC_COMPRESSION_TYPE,
              List.of("producer", "uncompressed none", "gzip", "snappy", "lz4", "zstd"))
          .put(
              Setting.PARTITIONER_CLASS,
              List.of(
                  "default",
                  "round-robin RoundRobinPartitioner",
                  "sticky DefaultPartitioner UniformStickyPartitioner"))
          .put(
              Setting.LIBRDKAFKA_PARTITIONER,
              List.of(
                  "consistent_random consistent-random consistent fnv1a fnv1a-random",
                  "murmur2_random murmur2-random murmur2",
                  "random"))
          .put(Setting.ISOLATION_LEVEL, ISOLATION)
          .put(Setting.SHARE_ISOLATION_LEVEL, ISOLATION)
          .put(Setting.BUFFER_ALLOCATION, List.of("full", "incremental"))
          .put(Setting.GROUP_PROTOCOL, List.of("classic", "consumer"))
          .buildOrThrow();

  /** The settings that may pass the range of an int. */
  private static final ImmutableSet<Setting> LONGS =
      ImmutableSet.of(
          Setting.BUFFER_MEMORY,
          Setting.MAX_BLOCK_MS,
          Setting.METADATA_MAX_AGE_MS,
          Setting.FLUSH_MESSAGES,
          Setting.FLUSH_MS,
          Setting.FLUSH_SCHEDULER_INTERVAL_MS,
          Setting.RETENTION_MS,
          Setting.RETENTION_BYTES,
          Setting.SEGMENT_MS,
          Setting.RETENTION_CHECK_INTERVAL_MS,
          Setting.FILE_DELETE_DELAY_MS,
          Setting.MIN_COMPACTION_LAG_MS,
          Setting.MAX_COMPACTION_LAG_MS,
          Setting.LOCAL_RETENTION_MS,
          Setting.LOCAL_RETENTION_BYTES,
          Setting.CLEANER_BUFFER_BYTES,
          Setting.CLEANER_BACKOFF_MS,
          Setting.REMOTE_TASK_INTERVAL_MS,
          Setting.REMOTE_COPY_BYTES_PER_SECOND,
          Setting.REMOTE_FETCH_BYTES_PER_SECOND,
          Setting.LEADER_IMBALANCE_CHECK_SECONDS);

  private Setting setting() {
    return alias.setting();
  }

  private List<String> normalWords() {
    return WORDS.getOrDefault(setting(), List.of()).stream()
        .map(words -> words.split(" ", -1)[0])
        .toList();
  }

  @Override
  public String expected() {
    return switch (setting().type()) {
      case FLAG -> Types.FLAG.expected();
      case TEXT ->
          WORDS.containsKey(setting()) ? "one of " + String.join(", ", normalWords()) : "text";
      case DECIMAL ->
          setting() == Setting.MIN_DIRTY_RATIO ? "a share from 0 to 1" : "bytes a second";
      default -> whole().expected();
    };
  }

  private Types.Whole whole() {
    long most = LONGS.contains(setting()) ? Long.MAX_VALUE : Integer.MAX_VALUE;
    return new Types.Whole(setting().minimum(), most / alias.factor());
  }

  @Override
  public boolean isWhole() {
    return setting().type() != Setting.Type.DECIMAL;
  }

  @Override
  public String read(Field field) {
    return switch (setting().type()) {
      case FLAG -> Types.FLAG.read(field).toString();
      case TEXT -> text(field);
      case COUNT -> whole().read(field).toString();
      case DECIMAL -> decimal(field);
      case BYTES -> number(field, isRate(field) ? Quantity.BYTE_RATE : Quantity.BYTES, 1);
      case MILLIS ->
          setting() == Setting.LINGER_MS
              ? linger(field)
              : number(field, Quantity.TIME, MILLISECOND);
      case SECONDS -> number(field, Quantity.TIME, SECOND);
    };
  }

  private boolean isRate(Field field) {
    return setting().key().endsWith(".per.second") && field.text(expected()).endsWith("/s");
  }

  private String decimal(Field field) {
    String text = field.text(expected());
    boolean ratio = setting() == Setting.MIN_DIRTY_RATIO;
    double value =
        ratio
            ? Types.share(text).orElse(-1.0)
            : Objects.requireNonNullElseGet(
                Doubles.tryParse(text),
                () ->
                    (isRate(field) ? Quantity.BYTE_RATE : Quantity.BYTES)
                        .tryParse(text)
                        .orElse(-1));
    if (!(value >= setting().minimum() && value <= (ratio ? 1 : Double.MAX_VALUE))) {
      throw field.expected(expected());
    }
    return value < Long.MAX_VALUE
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }

  /** Kafka takes an empty list for a log that is neither deleted nor compacted. */
  private String policies(Field field) {
    String list =
        String.join(",", field.readItems(item -> item.text("delete or compact")))
            .toLowerCase(Locale.ROOT);
    Set<String> policies =
        new TreeSet<>(Splitter.on(CharMatcher.anyOf(",[] ")).omitEmptyStrings().splitToList(list));
    if (!Set.of("compact", "delete").containsAll(policies)) {
      throw field.expected("delete, compact or both");
    }
    return String.join(",", policies);
  }

  /** librdkafka takes fractions of a millisecond. */
  private String linger(Field field) {
    String text = field.text(expected());
    Double plain = Doubles.tryParse(text);
    double millis = plain != null ? plain : Quantity.TIME.tryParse(text).orElse(0) / MILLISECOND;
    return millis > 0 && millis < Integer.MAX_VALUE && millis != Math.rint(millis)
        ? BigDecimal.valueOf(millis).toPlainString()
        : number(field, Quantity.TIME, MILLISECOND);
  }

  /** A number in Kafka's unit for the setting, or one with a unit of its own. */
  private String number(Field field, Quantity quantity, long unit) {
    String text = field.text(expected());
    OptionalDouble amount =
        Longs.tryParse(text) != null ? OptionalDouble.empty() : quantity.tryParse(text);
    if (amount.isPresent() && Double.isFinite(amount.getAsDouble())) {
      // Its own unit replaces an alias's.
      return Long.toString(
          new SettingType(new KafkaSettings.Alias(setting(), 1))
              .whole()
              .within(BigDecimal.valueOf(Math.rint(amount.getAsDouble()) / unit), field));
    }
    long number = whole().read(field);
    return Long.toString(number < 0 ? number : number * alias.factor());
  }

  private String text(Field field) {
    return switch (setting()) {
      case CLIENT_RACK -> rack(field);
      case CLEANUP_POLICY -> policies(field);
      case REPLICA_SELECTOR_CLASS -> selector(field);
      case ASSIGNMENT_STRATEGY -> assignors(field, Assignors::classic);
      case GROUP_REMOTE_ASSIGNOR -> assignors(field, Assignors::remote);
      default -> word(field, field.text(expected()));
    };
  }

  private String rack(Field field) {
    String rack = field.text(expected()).toLowerCase(Locale.ROOT);
    if (!rack.isEmpty() && !rack.equals("auto") && !ZONE.matcher(rack).matches()) {
      throw field.expected("auto or a zone such as zone-1");
    }
    return rack;
  }

  private String selector(Field field) {
    return switch (simpleName(field.text(expected()))) {
      case "rackawarereplicaselector", "rack-aware" -> RACK_AWARE;
      case "" -> "";
      default -> throw field.expected(RACK_AWARE);
    };
  }

  /** Short names, joined by commas. */
  private String assignors(Field field, Function<String, Assignor> lookUp) {
    String list = String.join(",", field.readItems(item -> item.text("assignors' names")));
    try {
      return Splitter.on(',')
          .trimResults()
          .splitToStream(list)
          .map(name -> lookUp.apply(name).name())
          .collect(Collectors.joining(","));
    } catch (IllegalArgumentException e) {
      throw field.invalid(String.valueOf(e.getMessage()));
    }
  }

  private String word(Field field, String text) {
    if (!WORDS.containsKey(setting())) {
      return text;
    }
    String typed = simpleName(text);
    for (String words : WORDS.get(setting())) {
      List<String> spellings = List.of(words.toLowerCase(Locale.ROOT).split(" ", -1));
      if (spellings.contains(typed)) {
        return spellings.get(0);
      }
    }
    throw field.invalid(
        "unknown value " + Field.quote(text) + "; " + Nearest.hint(text, normalWords()));
  }

  private static String simpleName(String text) {
    String name =
        text.startsWith("org.apache.kafka.") ? text.substring(text.lastIndexOf('.') + 1) : text;
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @Override
  public Map<String, Object> schema() {
    return switch (setting().type()) {
      case FLAG -> Schemas.of("boolean", "string");
      case TEXT ->
          ImmutableMap.of("type", List.of("string", "integer", "array"), "examples", normalWords());
      case DECIMAL -> Schemas.of("number", "string");
      default -> Schemas.of("integer", "string");
    };
  }
}
