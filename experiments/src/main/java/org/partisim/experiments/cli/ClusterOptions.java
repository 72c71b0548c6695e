package org.partisim.experiments.cli;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.importer.ClusterAccess;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.model.profile.Quantity;
import picocli.CommandLine.Option;

/** The options that name a live cluster. */
final class ClusterOptions {
  @Option(names = "--bootstrap-server", paramLabel = "HOST:PORT", description = "A live cluster.")
  private @Nullable String bootstrapServer;

  @Option(
      names = "--command-config",
      paramLabel = "FILE",
      description = "Client settings for it, such as TLS and a login, as Kafka's tools take them.")
  private @Nullable Path commandConfig;

  /** The cluster, if one was named. */
  Optional<ClusterAccess> access() {
    if (bootstrapServer == null && commandConfig != null) {
      throw new BadInputException(
          "--command-config needs --bootstrap-server: an address in a file is never contacted");
    }
    return Optional.ofNullable(bootstrapServer)
        .map(server -> new ClusterAccess(server, commandConfig));
  }

  /** An option's time with its unit, which must lie between two such. */
  static Duration time(String option, String text, String least, String most) {
    return Duration.ofNanos((long) amount(option, text, Quantity.TIME, least, most));
  }

  static double amount(String option, String text, Quantity quantity, String least, String most) {
    try {
      double value = quantity.parse(text);
      checkArgument(
          value >= quantity.parse(least) && value <= quantity.parse(most),
          "expected from %s to %s",
          least,
          most);
      return value;
    } catch (IllegalArgumentException e) {
      throw new BadInputException(option + ": " + e.getMessage(), e);
    }
  }
}
