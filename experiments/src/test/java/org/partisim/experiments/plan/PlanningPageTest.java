package org.partisim.experiments.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.partisim.experiments.cli.Invocation;

/** Runs the commands of docs/planning.md, cut short so that they are quick. */
class PlanningPageTest {
  private static final Path PAGE = Path.of("../docs/planning.md");

  @TempDir Path temp;

  static Stream<String> commands() throws IOException {
    return Files.readAllLines(PAGE).stream().filter(line -> line.startsWith("partisim "));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void theCommandWorks(String command) throws IOException {
    Matcher example =
        Pattern.compile("```yaml\\R(.*?)```", Pattern.DOTALL).matcher(Files.readString(PAGE));
    assertThat(example.find()).isTrue();
    Path scenario = Files.writeString(temp.resolve("shop.yaml"), example.group(1));
    List<Object> args = new ArrayList<>();
    Arrays.stream(command.split(" "))
        .skip(1)
        .forEach(word -> args.add(word.equals("shop.yaml") ? scenario : word));
    args.addAll(
        List.of(
            "--out",
            temp.resolve("out"),
            "--set=duration=1500ms",
            "--set=warmup=500ms",
            "--set=goals.broker_open_files=<= 400"));
    if (command.startsWith("partisim plan")) {
      args.add("--no-fault");
    }

    Invocation done = Invocation.of(args.toArray());

    assertThat(done.status()).as(done.out() + done.err()).isZero();
  }
}
