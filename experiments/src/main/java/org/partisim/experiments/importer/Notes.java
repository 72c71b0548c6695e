package org.partisim.experiments.importer;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What an import read, assumed and left out, for the comment at the top of the scenario. */
final class Notes {
  private static final int MOST_NAMES = 40;

  /** The headings of that comment. */
  enum Kind {
    READ("Imported from"),
    ASSUMED("Assumed"),
    LEFT_OUT("Left out");

    final String heading;

    Kind(String heading) {
      this.heading = heading;
    }
  }

  private final Map<Kind, SetMultimap<String, String>> notes = new EnumMap<>(Kind.class);

  void read(String text) {
    add(Kind.READ, text, "");
  }

  void assumed(String text) {
    assumed(text, "");
  }

  /** A note that lists what it applies to; notes with the same text are joined. */
  void assumed(String text, String subject) {
    add(Kind.ASSUMED, text, subject);
  }

  void leftOut(String text) {
    leftOut(text, "");
  }

  void leftOut(String text, String subject) {
    add(Kind.LEFT_OUT, text, subject);
  }

  private void add(Kind kind, String text, String subject) {
    notesOf(kind).put(text, subject);
  }

  private SetMultimap<String, String> notesOf(Kind kind) {
    return notes.computeIfAbsent(kind, unused -> LinkedHashMultimap.create());
  }

  List<String> sentences(Kind kind) {
    return notesOf(kind).asMap().entrySet().stream()
        .map(note -> sentence(note.getKey(), note.getValue()))
        .toList();
  }

  private static String sentence(String text, Collection<String> subjects) {
    String names = subjects.stream().sorted().limit(MOST_NAMES).collect(Collectors.joining(", "));
    int more = subjects.size() - MOST_NAMES;
    return text
        + (names.isEmpty() ? "" : ": " + names)
        + (more > 0 ? " and " + more + " more" : "")
        + ".";
  }
}
