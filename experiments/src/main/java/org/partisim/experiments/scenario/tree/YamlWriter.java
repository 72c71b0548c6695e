package org.partisim.experiments.scenario.tree;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.emitter.Emitter;
import org.yaml.snakeyaml.events.DocumentEndEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.ImplicitTuple;
import org.yaml.snakeyaml.events.MappingEndEvent;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceEndEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.events.StreamEndEvent;
import org.yaml.snakeyaml.events.StreamStartEvent;

/** Turns nodes into YAML that {@link YamlReader} reads back as the same nodes. */
public final class YamlWriter {
  private static final int WIDTH = 100;
  private static final ImplicitTuple UNTAGGED = new ImplicitTuple(true, true);

  private YamlWriter() {}

  /** Maps as indented blocks, and lists in brackets. */
  public static String document(Node node) {
    return write(node, FlowStyle.BLOCK, WIDTH);
  }

  /** A value on one line, as a result's column shows it. */
  public static String line(Node node) {
    return node instanceof Node.Scalar scalar
        ? scalar.text()
        : write(node, FlowStyle.FLOW, Integer.MAX_VALUE).strip();
  }

  private static String write(Node node, FlowStyle style, int width) {
    DumperOptions options = new DumperOptions();
    options.setWidth(width);
    StringWriter text = new StringWriter();
    Emitter emitter = new Emitter(text, options);
    try {
      emitter.emit(new StreamStartEvent(null, null));
      emitter.emit(new DocumentStartEvent(null, null, false, null, null));
      emit(emitter, node, style);
      emitter.emit(new DocumentEndEvent(null, null, false));
      emitter.emit(new StreamEndEvent(null, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void emit(Emitter emitter, Node node, FlowStyle style) throws IOException {
    if (node instanceof Node.Scalar scalar) {
      emitText(emitter, scalar.text());
    } else if (node instanceof Node.Sequence list) {
      emitter.emit(new SequenceStartEvent(null, null, true, null, null, FlowStyle.FLOW));
      for (Node item : list.items()) {
        emit(emitter, item, FlowStyle.FLOW);
      }
      emitter.emit(new SequenceEndEvent(null, null));
    } else if (node instanceof Node.Mapping) {
      emitter.emit(new MappingStartEvent(null, null, true, null, null, style));
      for (Map.Entry<String, Node> entry : node.entries().entrySet()) {
        emitText(emitter, entry.getKey());
        emit(emitter, entry.getValue(), style);
      }
      emitter.emit(new MappingEndEvent(null, null));
    } else {
      emitter.emit(new ScalarEvent(null, null, UNTAGGED, "null", null, null, ScalarStyle.PLAIN));
    }
  }

  private static void emitText(Emitter emitter, String text) throws IOException {
    boolean quoted = YamlReader.NULLS.contains(text) || text.contains("\n");
    ScalarStyle style = quoted ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN;
    emitter.emit(new ScalarEvent(null, null, UNTAGGED, text, null, null, style));
  }
}
