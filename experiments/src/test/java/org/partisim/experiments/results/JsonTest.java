package org.partisim.experiments.results;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.experiments.text.NoticeText;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.RunResult;

class JsonTest {
  /** Some value of any type that a notice's fields have. */
  private static Object sample(Class<?> type) throws ReflectiveOperationException {
    if (type.isRecord()) {
      Class<?>[] types =
          Stream.of(type.getRecordComponents())
              .map(RecordComponent::getType)
              .toArray(Class<?>[]::new);
      List<Object> values = new ArrayList<>();
      for (Class<?> each : types) {
        values.add(sample(each));
      }
      return type.getDeclaredConstructor(types).newInstance(values.toArray());
    }
    return type.isEnum()
        ? type.getEnumConstants()[0]
        : Map.of(
                String.class,
                "a \"name\"\n</script>",
                int.class,
                3,
                long.class,
                4L,
                double.class,
                0.25,
                boolean.class,
                true,
                List.class,
                List.of())
            .get(type);
  }

  @Test
  void everyKindOfNoticeComesBackAsItWasAndHasWords() throws Exception {
    List<Notice> notices =
        new ArrayList<>(List.of(new Notice.EventUnfinished("e", List.of(Metric.ELECTION_MS))));
    for (Class<?> kind : Notice.class.getPermittedSubclasses()) {
      notices.add((Notice) sample(kind));
    }
    Diagnosis diagnosis = new Diagnosis(RunResult.EMPTY.bottleneck(), notices);
    String line = Json.line(diagnosis);
    assertThat(line).doesNotContain("\n");
    assertThat(Json.read(line, Diagnosis.class)).contains(diagnosis);
    assertThat(new ObjectMapper().readTree(line).at("/notices/0/type").asText())
        .isEqualTo("event_unfinished");
    assertThat(notices).map(NoticeText::of).allMatch(text -> text.endsWith("."));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"bottleneck\":null,\"notices\":[{\"type\":\"from_a_later_release\"}]}",
        "{\"bottleneck\":null,\"notices\":[{\"type\":\"poll_overrun\",\"group\":\"g\",\"more\":1}]}",
        "{\"bottleneck\":null,\"notices\":[",
        ""
      })
  void whatThisReleaseDoesNotKnowIsNotGuessedAt(String line) {
    assertThat(Json.read(line, Diagnosis.class)).isEmpty();
  }
}
