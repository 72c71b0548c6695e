package org.partisim.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A process that a test starts, with its output in files. Closing it ends it and its children. */
final class Command implements AutoCloseable {
  /** Only a guard against hanging. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final Process process;
  private final Path out;
  private final Path err;

  Command(Path directory, Map<String, String> environment, Object... words) throws IOException {
    out = Files.createTempFile(directory, "out", ".txt");
    err = Files.createTempFile(directory, "err", ".txt");
    ProcessBuilder builder =
        new ProcessBuilder(Arrays.stream(words).map(String::valueOf).toList())
            .directory(directory.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().keySet().removeIf(name -> name.matches(".*JAVA_.*OPT.*|SPARK_.*"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().putAll(environment);
    process = builder.start();
  }

  /** Runs a command that must succeed. */
  static Command run(Path directory, Map<String, String> environment, Object... words)
      throws Exception {
    return new Command(directory, environment, words).endsWith(0);
  }

  Command endsWith(int status) throws Exception {
    boolean ended = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    close();
    assertThat(ended).as(err()).isTrue();
    assertThat(process.exitValue()).as(out() + err()).isEqualTo(status);
    return this;
  }

  /** Waits for the condition, and fails if the process ends first. */
  void await(Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.call()) {
      boolean ended = process.waitFor(20, TimeUnit.MILLISECONDS);
      assertThat(ended || System.nanoTime() - deadline > 0).as(err()).isFalse();
    }
  }

  String out() throws IOException {
    return Files.readString(out);
  }

  String err() throws IOException {
    return Files.readString(err);
  }

  @Override
  public void close() {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }
}
