package org.partisim.experiments.importer;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What an import read, assumed and left out, for the comment at the top of the scenario. */
final class Notes {
  private static final int MOST_NAMES = 100;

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

  private final SetMultimap<String, String> withheld = LinkedHashMultimap.create();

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

  /** Counts a name that can't be shown, because a stray line may be a secret or an address. */
  void withheld(String what, String name) {
    withheld.put(what, name);
  }

  /** Notes a resource that has nothing to do with Kafka by its kind. */
  void otherResource(Source source, String kind) {
    leftOut(
        "Resources of other kinds, in " + source.name(),
        kind.matches("[A-Za-z][\\w:]{0,60}") ? kind : "others");
  }

  /** Lists the keys of a document that no reader asked for. */
  void unusedKeys(String file, Doc doc) {
    doc.forEachUnused(
        keys -> {
          String path = String.join(".", keys);
          if (AllowedSettings.isAboutSecurity(path)) {
            AllowedSettings.noteSecurity(this);
          } else if (!path.equals("apiVersion")) {
            // A name with other marks may be an address.
            leftOut(
                "Keys that the model has no use for, in " + file,
                keys.stream()
                    .map(key -> key.matches("[A-Za-z][\\w-]{0,40}") ? key : "*")
                    .collect(Collectors.joining(".")));
          }
        });
  }

  private void add(Kind kind, String text, String subject) {
    notesOf(kind).put(text, subject);
  }

  private SetMultimap<String, String> notesOf(Kind kind) {
    return notes.computeIfAbsent(kind, unused -> LinkedHashMultimap.create());
  }

  List<String> sentences(Kind kind) {
    List<String> sentences = new ArrayList<>();
    notesOf(kind).asMap().forEach((text, subjects) -> sentences.add(sentence(text, subjects)));
    if (kind == Kind.LEFT_OUT) {
      withheld
          .asMap()
          .forEach(
              (what, names) ->
                  sentences.add(
                      "%s (%d); their names are withheld, for a stray line may be a secret."
                          .formatted(what, names.size())));
    }
    return sentences;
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
