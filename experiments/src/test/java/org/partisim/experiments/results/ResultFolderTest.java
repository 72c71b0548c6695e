package org.partisim.experiments.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.partisim.experiments.scenario.BadInputException;

class ResultFolderTest {
  @TempDir Path out;
  private final List<String> told = new ArrayList<>();

  private ResultFolder open(String study, String question) throws IOException {
    return new ResultFolder(
        out,
        new ResultFolder.Contents("run", study, question, List.of("a.csv", "b.csv")),
        told::add);
  }

  private void write(String study, String question) throws IOException {
    try (ResultFolder folder = open(study, question)) {
      folder.publish(
          drafts -> {
            Files.writeString(drafts.resolve("a.csv"), question);
            Files.writeString(drafts.resolve("b.csv"), question);
          });
      folder.markComplete();
    }
  }

  private boolean isCurrent(String question) throws IOException {
    try (ResultFolder folder = open("shop", question)) {
      return folder.isCurrent();
    }
  }

  @Test
  void refusesToReplaceSomeoneElsesFile() throws IOException {
    Files.writeString(out.resolve("a.csv"), "mine");
    assertThatThrownBy(() -> write("shop", "one"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("a.csv");
    assertThat(out.toFile().list()).containsExactly("a.csv");
    assertThat(out.resolve("a.csv")).hasContent("mine");
  }

  @Test
  void leavesOtherFilesAlone() throws IOException {
    Files.writeString(out.resolve("notes.txt"), "mine");
    write("shop", "one");
    write("shop", "two");
    assertThat(out.resolve("notes.txt")).hasContent("mine");
  }

  @Test
  void refusesToReplaceAnotherStudysResults() throws IOException {
    write("shop", "one");
    assertThatThrownBy(() -> write("bank", "two"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("'shop'");
    assertThat(out.resolve("a.csv")).hasContent("one");
  }

  @Test
  void theSameScenarioUnderAnotherNameIsNoOtherStudy() throws IOException {
    write("shop", "one");
    write("scenario", "one");
    assertThat(out.resolve("earlier")).doesNotExist();
    assertThat(told).isEmpty();
  }

  @Test
  void keepsTheResultsOfEachEarlierFormOfTheStudy() throws IOException {
    write("shop", "one");
    write("shop", "two");
    write("shop", "three");
    assertThat(out.resolve("a.csv")).hasContent("three");
    assertThat(out.resolve("earlier/1/a.csv")).hasContent("one");
    assertThat(out.resolve("earlier/2/b.csv")).hasContent("two");
    assertThat(told).hasSize(2).last().asString().contains(out.resolve("earlier/2").toString());
  }

  @Test
  void keepsAResultFileThatWasEdited() throws IOException {
    write("shop", "one");
    Files.writeString(out.resolve("a.csv"), "my formulas");
    assertThat(isCurrent("one")).isFalse();
    write("shop", "one");
    assertThat(out.resolve("earlier/1/a.csv")).hasContent("my formulas");
  }

  @Test
  void resultsAreCurrentOnlyForTheSameScenarioAndBuildWithEveryFileThere() throws IOException {
    write("shop", "one");
    assertThat(isCurrent("one")).isTrue();
    assertThat(isCurrent("two")).isFalse();
    Files.writeString(out.resolve(".partisim/run.build"), "an older build");
    assertThat(isCurrent("one")).isFalse();
    write("shop", "one");
    Files.delete(out.resolve("b.csv"));
    assertThat(isCurrent("one")).isFalse();
  }

  @Test
  void dropsRunsSavedByAnotherBuild() throws IOException {
    try (ResultFolder folder = open("shop", "one")) {
      Path stale =
          Files.createFile(out.resolve(".partisim/older-" + folder.journal().getFileName()));
      assertThat(folder.journal()).doesNotExist();
      assertThat(stale).doesNotExist();
    }
  }

  @Test
  void aFailedWriteLeavesTheOldResults() throws IOException {
    write("shop", "one");
    try (ResultFolder folder = open("shop", "two")) {
      assertThatThrownBy(
              () ->
                  folder.publish(
                      drafts -> {
                        Files.writeString(drafts.resolve("a.csv"), "half");
                        throw new IOException("No space left on device");
                      }))
          .isInstanceOf(IOException.class);
    }
    assertThat(isCurrent("one")).isTrue();
    assertThat(out.resolve(".partisim/draft")).doesNotExist();
  }

  @Test
  void aSecondWriterIsRefused() throws IOException {
    try (ResultFolder first = open("shop", "one")) {
      assertThatThrownBy(() -> open("shop", "one"))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("another Partisim");
      assertThat(first.isCurrent()).isFalse();
    }
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    write("shop", "one");
    Path manifest = out.resolve(".partisim/run.manifest");
    Files.writeString(manifest, Files.readString(manifest).replace("format: 2", "format: 3"));
    assertThatThrownBy(() -> open("shop", "one")).hasMessageContaining("newer Partisim");
  }
}
