package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.primitives.Doubles;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place in a YAML or JSON document, which may be absent. A document remembers which of its keys
 * were asked for, so that the others can be listed. Messages name the place and never quote the
 * value, which might be a secret.
 */
final class Doc {
  static final Doc ABSENT = of(null);

  private static final CharMatcher WORD_BREAKS = CharMatcher.anyOf("_- ");

  /** Marks among a map's asked keys. */
  private enum Mark {
    /** A note covers the whole map. */
    SKIPPED,
    /** Its keys are the user's own names. */
    NAMED
  }

  private final String path;
  private final @Nullable Object value;

  /** The keys that were asked for, of each map in the document. */
  private final IdentityHashMap<Object, Set<Object>> asked;

  private Doc(String path, @Nullable Object value, IdentityHashMap<Object, Set<Object>> asked) {
    this.path = path;
    this.value = value;
    this.asked = asked;
  }

  /** A whole document, made of maps, lists and scalars. */
  static Doc of(@Nullable Object value) {
    return new Doc("", value, new IdentityHashMap<>());
  }

  String path() {
    return path;
  }

  /**
   * The place below these keys. A key also matches in another letter case or word style, as AWS's
   * tools differ in that. A list of one map, which is how Terraform shows a block, counts as the
   * map.
   */
  Doc at(String... keys) {
    Doc here = this;
    for (String key : keys) {
      here = here.child(key);
    }
    return here;
  }

  private Doc child(String key) {
    Map<?, ?> map = map();
    Object found =
        map.containsKey(key)
            ? key
            : map.keySet().stream()
                .filter(
                    each -> each instanceof String name && fold(name).equalsIgnoreCase(fold(key)))
                .findFirst()
                .orElse(null);
    return found == null ? new Doc(pathTo(key), null, asked) : take(map, found, key);
  }

  private static String fold(String key) {
    return WORD_BREAKS.removeFrom(key);
  }

  private Map<?, ?> map() {
    Object single = value instanceof List<?> list && list.size() == 1 ? list.get(0) : value;
    return single instanceof Map<?, ?> map ? map : Map.of();
  }

  private Doc take(Map<?, ?> map, Object key, String shown) {
    remember(map, key);
    return new Doc(pathTo(shown), map.get(key), asked);
  }

  private void remember(Map<?, ?> map, Object key) {
    if (!map.isEmpty()) {
      asked.computeIfAbsent(map, unused -> new HashSet<>()).add(key);
    }
  }

  private String pathTo(String key) {
    return path.isEmpty() ? key : path + "." + key;
  }

  boolean isPresent() {
    return isMap() || isList() || !text().isEmpty();
  }

  boolean isMap() {
    return value instanceof Map;
  }

  boolean isList() {
    return value instanceof List;
  }

  /** Whether it has one of these keys. Asking so does not count as using the key. */
  boolean has(String... keys) {
    return Stream.of(keys).anyMatch(map()::containsKey);
  }

  boolean hasKeyLike(String regex) {
    return map().keySet().stream().anyMatch(key -> holding(key).text().matches(regex));
  }

  /** Whether one of a map's values passes a test, which does not count as using it. */
  boolean hasValue(Predicate<Doc> test) {
    return map().values().stream().map(this::holding).anyMatch(test);
  }

  /** This value, named as that place is. */
  Doc movedTo(Doc place) {
    return place.holding(value);
  }

  /** A text with the space around it. */
  String rawText() {
    return value instanceof String text ? text : "";
  }

  Doc or(Doc other) {
    return isPresent() ? this : other;
  }

  /** Another value in this place. */
  Doc holding(@Nullable Object other) {
    return new Doc(path, other, asked);
  }

  /** A scalar's text, or else nothing. */
  String text() {
    return value instanceof String || value instanceof Number || value instanceof Boolean
        ? value.toString().strip()
        : "";
  }

  /** A Kubernetes resource's kind, in lower case and without stray marks. */
  String kind() {
    return Normalizer.normalize(at("kind").text(), Normalizer.Form.NFKC)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^a-z]", "");
  }

  boolean isTrue() {
    return text().equalsIgnoreCase("true");
  }

  double number(double otherwise) {
    if (!isPresent()) {
      return otherwise;
    }
    Double number = Doubles.tryParse(text().replace("_", ""));
    if (number == null || !(number >= 0 && number < 1e15)) {
      throw new IllegalArgumentException(path + " must be a number, 0 or more");
    }
    return number;
  }

  int count(int otherwise) {
    double number = number(otherwise);
    checkArgument(number == (int) number, "%s must be a whole number below 2147483648", path);
    return (int) number;
  }

  List<Doc> items() {
    return value instanceof List<?> list ? Lists.transform(list, this::holding) : List.of();
  }

  /** A map's entries. Their names are the user's own, so their paths show a star instead. */
  Map<String, Doc> entries() {
    Map<String, Doc> entries = new LinkedHashMap<>();
    Map<?, ?> map = map();
    remember(map, Mark.NAMED);
    for (Object key : map.keySet()) {
      entries.put(holding(key).text(), take(map, key, "*"));
    }
    return entries;
  }

  /** A map's entries, with their values as {@link #text}. A list's items are joined by commas. */
  Map<String, String> texts() {
    return new LinkedHashMap<>(
        Maps.transformValues(entries(), doc -> doc.isList() ? doc.joined(",") : doc.text()));
  }

  /** A list's items or a scalar, as one text. */
  String joined(String separator) {
    return isList()
        ? items().stream().map(Doc::text).collect(Collectors.joining(separator))
        : text();
  }

  /** Counts the rest of this map as dealt with, because a note covers all of it. */
  void skip() {
    remember(map(), Mark.SKIPPED);
  }

  /** Offers each key that nobody asked for, with the keys above it. */
  void forEachUnused(Consumer<List<String>> listener) {
    findUnused(value, List.of(), Sets.newIdentityHashSet(), listener);
  }

  private void findUnused(
      @Nullable Object node,
      List<String> above,
      Set<Object> seen,
      Consumer<List<String>> listener) {
    if (node instanceof List<?> list && seen.add(list)) {
      list.stream()
          .filter(item -> item instanceof Map)
          .forEach(item -> findUnused(item, above, seen, listener));
    } else if (node instanceof Map<?, ?> map && seen.add(map)) {
      Set<Object> keys = asked.getOrDefault(map, Set.of());
      if (keys.contains(Mark.SKIPPED)) {
        return;
      }
      map.forEach(
          (key, child) -> {
            List<String> here =
                ImmutableList.<String>builder()
                    .addAll(above)
                    .add(keys.contains(Mark.NAMED) ? "*" : holding(key).text())
                    .build();
            if (keys.contains(key)) {
              findUnused(child, here, seen, listener);
            } else if (holding(child).isPresent()) {
              listener.accept(here);
            }
          });
    }
  }
}
