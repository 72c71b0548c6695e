package org.partisim.experiments.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.function.Supplier;
import org.partisim.experiments.results.Json;
import org.partisim.experiments.text.Answer;
import picocli.CommandLine.Option;

/** The {@code --format} option, and the printing of an answer in that format. */
final class FormatOption {
  enum Format {
    TEXT,
    JSON,
    MARKDOWN
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "How to print the answer: text (the default), json or markdown.")
  private Format format = Format.TEXT;

  /** {@code data} gives what stands for the answer in JSON. */
  void print(Answer answer, Supplier<Object> data, PrintWriter out) throws IOException {
    switch (format) {
      case TEXT -> answer.lines().forEach(out::println);
      case MARKDOWN -> answer.markdown().forEach(out::println);
      case JSON -> Json.print(data.get(), out);
    }
    out.flush();
  }
}
