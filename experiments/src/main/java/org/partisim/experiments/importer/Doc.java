package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Doubles;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * A place in a YAML or JSON document, which may be absent. Messages name the place and never quote
 * the value, which might be a secret.
 */
record Doc(String path, @Nullable Object value) {
  /**
   * Every document in a file.
   *
   * @throws IllegalArgumentException if it isn't YAML
   */
  static List<Doc> parse(String text) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    DumperOptions unused = new DumperOptions();
    Yaml yaml =
        new Yaml(
            new SafeConstructor(options),
            new Representer(unused),
            unused,
            options,
            new TextResolver());
    List<Doc> documents = new ArrayList<>();
    try {
      yaml.loadAll(text).forEach(document -> documents.add(new Doc("", document)));
    } catch (MarkedYAMLException e) {
      throw new IllegalArgumentException(
          "line "
              + (e.getProblemMark().getLine() + 1)
              + ": not valid YAML; look for a tab, an open quote or wrong indentation",
          e);
    } catch (YAMLException | IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "not valid YAML: it holds control characters, or too many levels or aliases", e);
    }
    return documents;
  }

  /** Keeps scalars as typed, so that version 3.10 and a topic named 007 survive. */
  private static final class TextResolver extends Resolver {
    @Override
    protected void addImplicitResolvers() {
      addImplicitResolver(Tag.MERGE, MERGE, "<");
      addImplicitResolver(Tag.NULL, NULL, "~nN\0");
    }
  }

  Doc at(String... keys) {
    Doc here = this;
    for (String key : keys) {
      here =
          new Doc(
              here.path.isEmpty() ? key : here.path + "." + key,
              here.value instanceof Map<?, ?> map ? map.get(key) : null);
    }
    return here;
  }

  boolean isPresent() {
    return value instanceof Map || value instanceof List || !text().isEmpty();
  }

  Doc or(Doc other) {
    return isPresent() ? this : other;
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
    return value instanceof List<?> list
        ? list.stream().map(item -> new Doc(path, item)).toList()
        : List.of();
  }

  /** A map's entries, with their values as {@link #text}. */
  Map<String, String> texts() {
    Map<String, String> texts = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, item) -> texts.put(new Doc(path, key).text(), new Doc(path, item).text()));
    }
    return texts;
  }
}
