package org.partisim.experiments.importer;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.AbstractConstruct;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** Parses the YAML or JSON documents in a text. */
final class Documents {
  /** Comments at the top, or a command that was copied from the terminal with its output. */
  private static final Pattern PROMPT = Pattern.compile("\\A\\s*(?:(?:[$%>] |//|#).*+\\s*+)++");

  private static final Pattern JSON = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*\"");
  private static final Pattern YAML_START =
      Pattern.compile("(?:\\s*+#.*+)*+\\s*+(?:[{\\[]|---|- |[\\w.\"'-]+\\h*:(?:\\s|$))");

  private Documents() {}

  /** Whether the text starts as a document does. So may a {@code .properties} file. */
  static boolean mightBeIn(String text) {
    return YAML_START.matcher(withoutPrompt(text)).lookingAt();
  }

  static boolean isJson(String text) {
    return JSON.matcher(withoutPrompt(text)).lookingAt();
  }

  private static String withoutPrompt(String text) {
    Matcher prompt = PROMPT.matcher(text);
    // The lines stay, so that messages count them right.
    return prompt.lookingAt()
        ? CharMatcher.is('\n').retainFrom(prompt.group()) + text.substring(prompt.end())
        : text;
  }

  /**
   * Every document. A list at the top stands for its items.
   *
   * @throws IllegalArgumentException if the text is damaged, without quoting it
   */
  static List<Doc> parse(String written) {
    String text = withoutPrompt(written);
    return (isJson(text) ? Json.values(text) : yaml(text))
        .stream()
            .flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value))
            .filter(Objects::nonNull)
            .map(Doc::of)
            .toList();
  }

  /** A class of its own, so that only JSON loads Jackson. */
  private static final class Json {
    static List<?> values(String text) {
      ObjectMapper mapper =
          JsonMapper.builder()
              .enable(
                  JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
              .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_YAML_COMMENTS)
              // A version such as 3.10 must keep its last digit.
              .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
              .build();
      try (MappingIterator<Object> values = mapper.readerFor(Object.class).readValues(text)) {
        return values.readAll();
      } catch (JsonProcessingException e) {
        throw new IllegalArgumentException(
            (e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr() + ": ")
                + "the JSON is cut short or damaged",
            e);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static List<?> yaml(String text) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    DumperOptions unused = new DumperOptions();
    Yaml yaml =
        new Yaml(
            new TagsAsMaps(options), new Representer(unused), unused, options, new TextResolver());
    try {
      return Lists.newArrayList(yaml.loadAll(text));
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
  }

  /** Reads CloudFormation's {@code !Ref x} as its JSON has it: {@code {"Ref": "x"}}. */
  private static final class TagsAsMaps extends SafeConstructor {
    TagsAsMaps(LoaderOptions options) {
      super(options);
      yamlConstructors.put(
          null,
          new AbstractConstruct() {
            @Override
            public Object construct(Node node) {
              String name = node.getTag().getValue().substring(1);
              Object argument =
                  node instanceof ScalarNode scalar
                      ? scalar.getValue()
                      : node instanceof SequenceNode list
                          ? constructSequence(list)
                          : constructMapping((MappingNode) node);
              // Compose marks with this tag a value that replaces another file's.
              return name.equals("override")
                  ? argument
                  : Map.of(name.equals("Ref") ? name : "Fn::" + name, argument);
            }
          });
    }
  }

  /** Keeps scalars as typed, so that version 3.10 and a topic named 007 survive. */
  private static final class TextResolver extends Resolver {
    @Override
    protected void addImplicitResolvers() {
      addImplicitResolver(Tag.MERGE, MERGE, "<");
      addImplicitResolver(Tag.NULL, NULL, "~nN\0");
    }
  }
}
