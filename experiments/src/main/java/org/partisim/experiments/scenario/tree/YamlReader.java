package org.partisim.experiments.scenario.tree;

import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Turns YAML into nodes. It works from the parser's events, because SnakeYAML's own nodes keep the
 * text around them alive, and because limits then stop it before memory is spent.
 */
public final class YamlReader {
  public static final int MAX_DEPTH = 32;

  /** Counting an alias as all that it stands for. */
  public static final int MAX_VALUES = 10_000_000;

  /** SnakeYAML's time grows with the square of a word's or a comment's length. */
  public static final int MAX_LINE = 500_000;

  static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

  private final Parser parser;
  private final Origin origin;
  private final boolean hasLines;
  private final Findings findings;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private final Deque<String> path = new ArrayDeque<>();
  private final Map<String, String> shortTexts = new HashMap<>();
  private long values;
  private int deepest;

  private record Anchored(Node node, long values, int depth) {}

  private YamlReader(String text, Origin origin, boolean hasLines, Findings findings) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    this.parser = new ParserImpl(new StreamReader(new StringReader(text)), options);
    this.origin = origin;
    this.hasLines = hasLines;
    this.findings = findings;
  }

  /**
   * Reads a file's text. Duplicate keys are recorded, and reading goes on.
   *
   * @throws Invalid if it isn't YAML or passes a limit
   */
  public static Node document(String text, Origin origin, Findings findings) {
    // Text pasted from a web page has spaces that don't break, which YAML takes for letters.
    String spaced = text.replace('\u00A0', ' ');
    return new YamlReader(spaced, origin, true, findings).read(spaced);
  }

  /** Reads a value typed on the command line. */
  public static Node value(String text, Origin origin, String path, Findings findings) {
    YamlReader reader = new YamlReader(text, origin, false, findings);
    reader.path.add(path);
    // A goal such as >= 45 would open a block of text.
    return text.strip().startsWith(">") ? new Node.Scalar(text, origin, 0) : reader.read(text);
  }

  private Node read(String text) {
    int number = 1;
    for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); number++) {
      if (lines.next().length() > MAX_LINE) {
        throw problem(number, "the line is longer than the limit of " + MAX_LINE + " characters");
      }
    }
    try {
      Node root = new Node.Absent(origin, 0);
      while (!parser.checkEvent(Event.ID.StreamEnd)) {
        if (parser.getEvent().is(Event.ID.DocumentStart)) {
          int line = nextLine();
          Node document = node(line, 0);
          if (root instanceof Node.Absent) {
            root = document;
          } else if (!(document instanceof Node.Absent)) {
            throw problem(line, "expected one YAML document, found a second");
          }
        }
      }
      return root;
    } catch (MarkedYAMLException e) {
      throw problem(e.getProblemMark().getLine() + 1, explain(e));
    } catch (ReaderException e) {
      int at = Math.max(text.indexOf(e.getCodePoint()), 0);
      throw problem(
          (int) text.substring(0, at + 1).lines().count(),
          "expected text in UTF-8, found the character U+%04X".formatted(e.getCodePoint()));
    }
  }

  private String explain(MarkedYAMLException e) {
    String problem = String.valueOf(e.getProblem());
    String context = String.valueOf(e.getContext());
    if (problem.contains("TAB")) {
      return "YAML is indented with spaces, and this line has a tab";
    }
    if (context.contains("block scalar") || problem.contains("'>'")) {
      return "a value that starts with > needs quotes, as in \">= 45\"";
    }
    boolean startsEarlier =
        e.getContextMark() != null && e.getContextMark().getLine() < e.getProblemMark().getLine();
    return "not valid YAML: "
        + problem
        + (startsEarlier
            ? " (%s from line %d)".formatted(context, e.getContextMark().getLine() + 1)
            : "");
  }

  private int nextLine() {
    return hasLines ? parser.peekEvent().getStartMark().getLine() + 1 : 0;
  }

  private Node node(int line, int depth) {
    NodeEvent event = (NodeEvent) parser.getEvent();
    if (event instanceof AliasEvent) {
      Anchored anchored = anchors.get(event.getAnchor());
      if (anchored == null) {
        throw problem(line, "no complete value above is marked &" + event.getAnchor());
      }
      count(anchored.values, depth + anchored.depth, line);
      return anchored.node;
    }
    long valuesBefore = values;
    int deepestBefore = deepest;
    deepest = 0;
    count(1, depth, line);
    Node node =
        event instanceof ScalarEvent scalar
            ? scalar(scalar, line)
            : event.is(Event.ID.SequenceStart) ? sequence(line, depth) : mapping(line, depth);
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), new Anchored(node, values - valuesBefore, deepest - depth));
    }
    deepest = Math.max(deepest, deepestBefore);
    return node;
  }

  private void count(long more, int depth, int line) {
    values += more;
    deepest = Math.max(deepest, depth);
    if (depth > MAX_DEPTH) {
      throw problem(line, "nested deeper than the limit of " + MAX_DEPTH + " levels");
    }
    if (values > MAX_VALUES) {
      throw problem(
          line, "more than the limit of " + MAX_VALUES + " values, with aliases expanded");
    }
  }

  private Node scalar(ScalarEvent event, int line) {
    String text = event.getValue();
    if (event.isPlain() && NULLS.contains(text)) {
      return new Node.Absent(origin, line);
    }
    // Replica lists repeat a few broker numbers millions of times.
    return new Node.Scalar(
        text.length() <= 3 ? shortTexts.computeIfAbsent(text, same -> same) : text, origin, line);
  }

  private Node sequence(int line, int depth) {
    List<Node> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(node(nextLine(), depth + 1));
    }
    parser.getEvent();
    return new Node.Sequence(items, origin, line);
  }

  private Node mapping(int line, int depth) {
    Map<String, Node> entries = new LinkedHashMap<>();
    Map<String, Node> merged = new LinkedHashMap<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      int keyLine = nextLine();
      if (!(node(keyLine, depth + 1) instanceof Node.Scalar key)) {
        throw problem(keyLine, "expected a name before the colon");
      }
      path.addLast(key.text());
      Node value = node(keyLine, depth + 1);
      if (key.text().equals("<<")) {
        for (Node source : value instanceof Node.Sequence list ? list.items() : List.of(value)) {
          if (!(source instanceof Node.Mapping)) {
            throw problem(keyLine, "expected an alias of a map");
          }
          source.entries().forEach(merged::putIfAbsent);
        }
      } else if (entries.containsKey(key.text())) {
        int first = entries.get(key.text()).line();
        problem(keyLine, "duplicate key" + (hasLines ? "; it is also on line " + first : ""));
      } else {
        entries.put(key.text(), value);
      }
      path.removeLast();
    }
    parser.getEvent();
    if (merged.isEmpty()) {
      return new Node.Mapping(entries, origin, line);
    }
    merged.putAll(entries);
    return new Node.Mapping(merged, origin, line);
  }

  private Invalid problem(int line, String message) {
    return findings.add(
        new Findings.Problem(origin, hasLines ? line : 0, String.join(".", path), message));
  }
}
