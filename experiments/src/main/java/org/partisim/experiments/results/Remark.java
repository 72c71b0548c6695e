package org.partisim.experiments.results;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.text.NoticeText;
import org.partisim.model.result.Notice;

/**
 * A notice with its words.
 *
 * @param notice null where a result folder holds only the words, as those of release 1.0.0 do
 */
public record Remark(String text, @Nullable Notice notice) {
  public static Remark of(Notice notice) {
    return new Remark(NoticeText.of(notice), notice);
  }

  /** Equal for remarks that differ only in their figures, as repeats of one notice do. */
  public Object subject() {
    if (notice == null) {
      return text;
    }
    List<Object> subject = new ArrayList<>(List.of(notice.getClass()));
    Json.fields(notice).values().stream()
        .filter(value -> !(value instanceof Number))
        .forEach(subject::add);
    return subject;
  }
}
