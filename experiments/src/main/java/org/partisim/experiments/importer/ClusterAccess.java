package org.partisim.experiments.importer;

import com.google.common.base.Throwables;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.TextFile;

/**
 * How to reach the one cluster that the user named on the command line. Kafka's own error messages
 * can quote passwords, so none is passed on.
 */
public final class ClusterAccess {
  private static final int CONNECT_MILLIS = 5000;

  private final String bootstrapServer;
  private final Map<String, String> settings;

  /**
   * Contacts nothing yet.
   *
   * @param commandConfig a {@code .properties} file of client settings, as Kafka's tools take; any
   *     address in it is ignored
   */
  public ClusterAccess(String bootstrapServer, @Nullable Path commandConfig) {
    this.bootstrapServer = bootstrapServer;
    settings =
        new HashMap<>(
            commandConfig == null ? Map.of() : SettingsFile.parse(TextFile.read(commandConfig)));
    settings.remove("bootstrap.controllers");
    settings.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServer);
    settings.putIfAbsent(CommonClientConfigs.CLIENT_ID_CONFIG, "partisim");
    settings.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, "false");
  }

  /** A fresh copy of the settings that a client needs to connect. They may hold secrets. */
  public Map<String, Object> clientSettings() {
    return new HashMap<>(settings);
  }

  boolean usesTls() {
    return AllowedSettings.usesTls(settings);
  }

  /**
   * Connects, does the work, and disconnects without waiting for anything still under way.
   *
   * @throws BadInputException within seconds if the cluster doesn't answer, or if Kafka refuses the
   *     work
   */
  public <T> T withAdmin(Function<Admin, T> work) {
    Admin admin = connect();
    try {
      await(admin.describeCluster(new DescribeClusterOptions().timeoutMs(CONNECT_MILLIS)).nodes());
      return work.apply(admin);
    } catch (KafkaException e) {
      throw new BadInputException(explain(e));
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  private Admin connect() {
    try {
      return Admin.create(clientSettings());
    } catch (KafkaException e) {
      String reason = String.valueOf(Throwables.getRootCause(e).getMessage());
      throw new BadInputException(
          reason.contains("bootstrap")
              ? "--bootstrap-server must be HOST:PORT with a host that can be found, not '"
                  + bootstrapServer
                  + "'"
              : "Kafka's client refuses the settings in --command-config; its message may quote a secret, so try the file with kafka-topics to see it");
    }
  }

  private String explain(KafkaException e) {
    if (e instanceof InterruptException) {
      return "interrupted";
    }
    if (e instanceof TimeoutException) {
      return "no answer from a Kafka cluster at "
          + bootstrapServer
          + ". Check the address, the brokers' advertised.listeners, and whether it needs --command-config for TLS or a login";
    }
    String what =
        e instanceof AuthenticationException
            ? "refused the login or certificate in --command-config"
            : e instanceof AuthorizationException
                ? "does not allow this user to do what is needed"
                : "refused a request";
    return "the cluster at "
        + bootstrapServer
        + " "
        + what
        + " ("
        + e.getClass().getSimpleName()
        + ")";
  }

  /** The answer to a request, or else Kafka's exception for it. */
  public static <T> T await(Future<T> answer) {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KafkaException refusal ? refusal : new KafkaException(e);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }
}
