package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.CreateTopicPolicy;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.partisim.experiments.cli.Jvm;

/**
 * One Kafka broker in a process of its own, on loopback, shared by all tests and stopped after
 * them.
 */
public final class RealBroker implements AutoCloseable {
  public static final String PASSWORD = "hunter2-s3cret";

  private final Path folder = Files.createTempDirectory("partisim-broker");
  private final String address = unusedAddress();
  private final String loginAddress = unusedAddress();
  private final Process process;
  private final Admin admin;

  /** Supplies a test's {@code RealBroker} parameter. */
  public static final class Shared implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == RealBroker.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(RealBroker.class);
    }
  }

  /** The broker's process. It ends with its standard input, so it can't outlive the tests. */
  public static final class Server {
    private Server() {}

    public static void main(String[] args) throws IOException {
      kafka.tools.StorageTool.execute(
          new String[] {"format", "-t", "cGFydGlzaW0tdGVzdGluZw", "-c", args[0]}, System.out);
      new kafka.server.KafkaRaftServer(
              kafka.server.KafkaConfig.fromProps(
                  org.apache.kafka.common.utils.Utils.loadProps(args[0])),
              org.apache.kafka.common.utils.Time.SYSTEM)
          .startup();
      System.out.println("ready");
      System.in.transferTo(OutputStream.nullOutputStream());
      Runtime.getRuntime().halt(0);
    }
  }

  /**
   * Refuses topics with flush.messages while {@link #noFlushing} exists, as managed services do.
   */
  public static final class NoFlushing implements CreateTopicPolicy {
    private Path marker;

    @Override
    public void configure(Map<String, ?> settings) {
      marker = Path.of(settings.get("log.dirs").toString()).resolveSibling("no-flushing");
    }

    @Override
    public void validate(RequestMetadata topic) {
      if (topic.configs().containsKey("flush.messages") && Files.exists(marker)) {
        throw new PolicyViolationException("flush.messages is read-only");
      }
    }

    @Override
    public void close() {}
  }

  public Path noFlushing() {
    return folder.resolve("no-flushing");
  }

  RealBroker() throws IOException {
    String controller = unusedAddress();
    Path settings =
        Files.writeString(
            folder.resolve("server.properties"),
            """
        process.roles=broker,controller
        node.id=7
        broker.rack=rack-a
        controller.quorum.voters=7@%s
        listeners=PLAINTEXT://%s,SASL_PLAINTEXT://%s,CONTROLLER://%s
        controller.listener.names=CONTROLLER
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
        sasl.enabled.mechanisms=PLAIN
        listener.name.sasl_plaintext.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_ann="%s" user_bob="%<s";
        log.dirs=%s
        authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
        super.users=User:ANONYMOUS;User:ann
        create.topic.policy.class.name=org.partisim.experiments.importer.RealBroker$NoFlushing
        remote.log.storage.system.enable=true
        remote.log.storage.manager.class.name=org.partisim.experiments.importer.ForgetfulRemoteStorage
        remote.log.metadata.manager.listener.name=PLAINTEXT
        remote.log.manager.task.interval.ms=200
        rlmm.config.remote.log.metadata.topic.replication.factor=1
        rlmm.config.remote.log.metadata.topic.min.isr=1
        rlmm.config.remote.log.metadata.topic.num.partitions=1
        log.initial.task.delay.ms=200
        log.retention.check.interval.ms=200
        log.retention.hours=48
        log.cleaner.dedupe.buffer.size=2097152
        num.io.threads=2
        offsets.topic.replication.factor=1
        offsets.topic.num.partitions=2
        share.coordinator.state.topic.replication.factor=1
        share.coordinator.state.topic.min.isr=1
        share.coordinator.state.topic.num.partitions=1
        group.initial.rebalance.delay.ms=0
        broker.session.timeout.ms=120000
        initial.broker.registration.timeout.ms=300000
        """
                .formatted(
                    controller,
                    address,
                    loginAddress,
                    controller,
                    PASSWORD,
                    folder.resolve("logs")));
    process = Jvm.of("320m", Server.class, settings.toString()).redirectErrorStream(true).start();
    List<String> said = new ArrayList<>();
    checkState(
        process.inputReader().lines().peek(said::add).anyMatch("ready"::equals),
        "the broker didn't start: %s",
        said);
    admin = Admin.create(Map.of("bootstrap.servers", address));
  }

  /** A loopback port on which nothing listens. */
  public static String unusedAddress() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "127.0.0.1:" + socket.getLocalPort();
    }
  }

  public String address() {
    return address;
  }

  /** The listener that wants the user ann and {@link #PASSWORD}. */
  public String loginAddress() {
    return loginAddress;
  }

  public Admin admin() {
    return admin;
  }

  public Set<String> topics() {
    return ClusterAccess.await(admin.listTopics().names());
  }

  @Override
  public void close() throws IOException {
    admin.close(Duration.ZERO);
    process.destroyForcibly().onExit().orTimeout(1, TimeUnit.MINUTES).join();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
