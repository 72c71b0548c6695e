package org.partisim.experiments.results;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.google.common.base.Ascii;
import com.google.common.base.CaseFormat;
import com.google.common.primitives.Primitives;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records, maps and lists as JSON, through Jackson's generator and parser. Its object mapper would
 * take longer to start than a small run takes.
 *
 * <p>A record's fields and an enum's constants are written in lower case with underscores. A member
 * of a sealed interface starts with its {@code type}. A number that is not finite is null.
 */
public final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();
  private static final String TYPE = "type";

  /** All that a chart can show. */
  private static final int CHART_DIGITS = 5;

  private static final Map<Class<?>, Map<String, RecordComponent>> COMPONENTS =
      new ConcurrentHashMap<>();

  /** A list whose items are made as they are written, so that they need not fit in memory. */
  @FunctionalInterface
  public interface Streamed {
    void forEach(Consumer<Object> item) throws IOException;
  }

  private final JsonGenerator out;
  private final int digits;

  private Json(JsonGenerator out, int digits) {
    this.out = out;
    this.digits = digits;
  }

  /** On one line, without its end. */
  public static String line(Object value) {
    return text(value, Csv.SIGNIFICANT_DIGITS);
  }

  /** Data for a page's charts, which cannot end the script element that holds it. */
  public static String forPage(Object value) {
    return text(value, CHART_DIGITS).replace("<", "\\u003c");
  }

  private static String text(Object value, int digits) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      new Json(out, digits).write(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** Writes an indented document. */
  public static void print(Object value, Writer to) throws IOException {
    try (JsonGenerator out = FACTORY.createGenerator(to).useDefaultPrettyPrinter()) {
      new Json(out, Csv.SIGNIFICANT_DIGITS).write(value);
      out.writeRaw('\n');
    }
  }

  private void write(@Nullable Object value) {
    try {
      if (value == null) {
        out.writeNull();
      } else if (value instanceof Record) {
        writeObject(fields(value));
      } else if (value instanceof Map<?, ?> map) {
        writeObject(map);
      } else if (value instanceof Iterable<?> items) {
        writeArray(items::forEach);
      } else if (value instanceof Streamed items) {
        writeArray(items);
      } else if (value instanceof Double number) {
        out.writeNumber(Double.isFinite(number) ? Csv.format(number, digits) : "null");
      } else if (value instanceof Number whole) {
        out.writeNumber(whole.longValue());
      } else if (value instanceof Boolean flag) {
        out.writeBoolean(flag);
      } else {
        out.writeString(word(value));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeObject(Map<?, ?> map) throws IOException {
    out.writeStartObject();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      out.writeFieldName(word(entry.getKey()));
      write(entry.getValue());
    }
    out.writeEndObject();
  }

  private void writeArray(Streamed items) throws IOException {
    out.writeStartArray();
    items.forEach(this::write);
    out.writeEndArray();
  }

  private static String word(Object value) {
    return value instanceof Enum<?> constant ? Ascii.toLowerCase(constant.name()) : (String) value;
  }

  private static String word(Class<?> type) {
    return CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, type.getSimpleName());
  }

  private static Map<String, RecordComponent> components(Class<?> record) {
    return COMPONENTS.computeIfAbsent(
        record,
        unused -> {
          Map<String, RecordComponent> components = new LinkedHashMap<>();
          for (RecordComponent component : record.getRecordComponents()) {
            component.getAccessor().setAccessible(true);
            components.put(
                CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, component.getName()),
                component);
          }
          return components;
        });
  }

  /** A record's values by the names under which they are written. */
  static Map<String, Object> fields(Object record) {
    Map<String, Object> fields = new LinkedHashMap<>();
    if (Stream.of(record.getClass().getInterfaces()).anyMatch(Class::isSealed)) {
      fields.put(TYPE, word(record.getClass()));
    }
    try {
      for (Map.Entry<String, RecordComponent> field : components(record.getClass()).entrySet()) {
        fields.put(field.getKey(), field.getValue().getAccessor().invoke(record));
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return fields;
  }

  /** Reads a record back. It is empty if the text is not such a record as this release has it. */
  public static <T> Optional<T> read(String text, Class<T> type) {
    try (JsonParser in = FACTORY.createParser(text)) {
      in.nextToken();
      return Optional.ofNullable(type.cast(read(in, type)));
    } catch (IOException | ReflectiveOperationException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private static @Nullable Object read(JsonParser in, Type type)
      throws IOException, ReflectiveOperationException {
    if (in.hasToken(JsonToken.VALUE_NULL)) {
      return type == double.class ? Double.NaN : null;
    }
    if (type instanceof ParameterizedType generic) {
      return readCollection(in, generic.getActualTypeArguments());
    }
    Class<?> plain = Primitives.unwrap((Class<?>) type);
    if (plain == double.class) {
      return in.getDoubleValue();
    } else if (plain == int.class) {
      return in.getIntValue();
    } else if (plain == long.class) {
      return in.getLongValue();
    } else if (plain == boolean.class) {
      return in.getBooleanValue();
    }
    return plain == String.class || plain.isEnum()
        ? readWord(in.getText(), plain)
        : readRecord(in, plain);
  }

  private static Object readCollection(JsonParser in, Type[] parts)
      throws IOException, ReflectiveOperationException {
    checkArgument(in.currentToken().isStructStart());
    if (parts.length == 1) {
      List<@Nullable Object> items = new ArrayList<>();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(in, parts[0]));
      }
      return items;
    }
    Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
      in.nextToken();
      entries.put(readWord(key, (Class<?>) parts[0]), read(in, parts[1]));
    }
    return entries;
  }

  private static Object readWord(String text, Class<?> type) {
    return type.isEnum() ? named(text, type.getEnumConstants(), Json::word) : text;
  }

  private static <T> T named(String text, T[] choices, Function<T, String> name) {
    return Stream.of(choices)
        .filter(choice -> name.apply(choice).equals(text))
        .findFirst()
        .orElseThrow(IllegalArgumentException::new);
  }

  private static Object readRecord(JsonParser in, Class<?> declared)
      throws IOException, ReflectiveOperationException {
    Class<?> type = declared;
    if (declared.isSealed()) {
      checkArgument(TYPE.equals(in.nextFieldName()));
      type =
          Json.<Class<?>>named(in.nextTextValue(), declared.getPermittedSubclasses(), Json::word);
    }
    List<@Nullable Object> values = new ArrayList<>();
    List<Class<?>> types = new ArrayList<>();
    for (Map.Entry<String, RecordComponent> field : components(type).entrySet()) {
      checkArgument(field.getKey().equals(in.nextFieldName()));
      in.nextToken();
      values.add(read(in, field.getValue().getGenericType()));
      types.add(field.getValue().getType());
    }
    checkArgument(in.nextToken() == JsonToken.END_OBJECT);
    return type.getDeclaredConstructor(types.toArray(Class<?>[]::new))
        .newInstance(values.toArray());
  }
}
