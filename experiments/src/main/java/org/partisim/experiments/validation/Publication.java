package org.partisim.experiments.validation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.partisim.experiments.results.Json;
import org.partisim.experiments.scenario.BadInputException;

/** The files in Partisim's source tree that state its error. */
public final class Publication {
  static final String PREDICTIONS = "docs/measurements/predictions.csv";

  private static final String README = "README.md";
  private static final String PAGE = "docs/validation.md";
  private static final String CHART = "docs/img/validation.png";
  private static final String RESOURCES =
      "experiments/src/main/resources/org/partisim/experiments/validation/";
  private static final String BEGIN = "<!-- partisim validate --publish writes this part. -->";
  private static final String END = "<!-- The generated part ends here. -->";

  private final Path root;

  /**
   * Checks the folder now, since the cases take minutes to run.
   *
   * @throws BadInputException unless it has the pages, with their markers
   */
  public Publication(Path root) throws IOException {
    this.root = root;
    withGeneratedPart(PAGE, List.of());
    withGeneratedPart(README, List.of());
  }

  /** Renews them all from the predictions for every bundled case. */
  public void write(List<Prediction> predictions) throws IOException {
    for (Map.Entry<Path, String> file : texts(predictions).entrySet()) {
      Files.writeString(file.getKey(), file.getValue());
    }
    Files.writeString(root.resolve(PREDICTIONS), ValidationTables.csv(predictions));
    ValidationChart.write(predictions, root.resolve(CHART));
  }

  /** What the files that sum the predictions up should hold. */
  Map<Path, String> texts(List<Prediction> predictions) throws IOException {
    List<GroupScore> scores = GroupScore.of(predictions, GroupScore.Limits.DEFAULT);
    Map<Path, String> texts = new LinkedHashMap<>();
    texts.put(root.resolve(PAGE), withGeneratedPart(PAGE, ValidationTables.markdown(scores)));
    texts.put(root.resolve(README), withGeneratedPart(README, ErrorTables.headline(predictions)));
    texts.put(
        root.resolve(RESOURCES + ExpectedError.FILE),
        ExpectedError.format(ExpectedError.from(predictions)));
    texts.put(
        root.resolve(RESOURCES + Coverage.FILE),
        Json.line(Coverage.of(predictions.stream().map(Prediction::reference).toList())) + "\n");
    return texts;
  }

  private String withGeneratedPart(String page, List<String> lines) throws IOException {
    Path file = root.resolve(page);
    String text = Files.isRegularFile(file) ? Files.readString(file) : "";
    int begin = text.indexOf(BEGIN);
    int end = text.indexOf(END, begin);
    if (begin < 0 || end < 0) {
      throw new BadInputException(
          "--publish needs the root of Partisim's source tree, but %s is missing or lacks the lines %s and %s"
              .formatted(file, BEGIN, END));
    }
    return String.join(
        "\n\n", text.substring(0, begin) + BEGIN, String.join("\n", lines), text.substring(end));
  }
}
