package org.partisim.experiments.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.model.spec.Client;
import org.partisim.model.workload.KeyHash;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "key", description = "Print the partition that each key goes to, as CSV.")
final class KeyCommand implements Runnable {
  @Spec private @Nullable CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "KEY",
      description = "A key, hashed as UTF-8. Put -- before keys that start with a dash.")
  private List<String> keys = new ArrayList<>();

  @Option(
      names = "--partitions",
      required = true,
      paramLabel = "N",
      description = "The topic's partition count.")
  private int partitions;

  @Option(
      names = "--client",
      paramLabel = "java|librdkafka",
      description = "java (the default) hashes with murmur2, librdkafka with CRC32.")
  private Client client = Client.JAVA;

  @Override
  public void run() {
    if (partitions < 1) {
      throw new BadInputException("--partitions: expected 1 or more, found " + partitions);
    }
    Csv csv = new Csv().texts(List.of("key", "partition")).endRow();
    for (String key : keys) {
      // The JVM puts this in place of bytes that the locale's character set lacks.
      if (key.indexOf('\uFFFD') >= 0) {
        throw new BadInputException(
            "A key has characters that this locale cannot pass on; set LC_ALL=C.UTF-8.");
      }
      csv.text(key).number(KeyHash.partition(client, key.getBytes(UTF_8), partitions)).endRow();
    }
    requireNonNull(spec).commandLine().getOut().print(csv);
  }
}
