package org.partisim.benchmarks.costs;

import static com.google.common.base.Preconditions.checkState;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NOT_HANDSHAKING;

import com.google.common.io.Closer;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;

/**
 * Two of the JDK's TLS engines with its default cipher suite, over heap buffers as in Kafka. A step
 * encrypts a message and decrypts it, so the figures are the mean of the two directions.
 */
final class TlsRig implements Rig {
  private static final List<Integer> MESSAGE_BYTES = List.of(128, 16 << 10, 128 << 10);
  private static final String PASSWORD = "throwaway";

  private final SSLEngine client;
  private final SSLEngine server;
  private final ByteBuffer plain = ByteBuffer.allocate(128 << 10);
  private final ByteBuffer toServer = ByteBuffer.allocate(64 << 10);
  private final ByteBuffer toClient = ByteBuffer.allocate(64 << 10);
  private final ByteBuffer decrypted = ByteBuffer.allocate(64 << 10);

  TlsRig(Closer closer) throws Exception {
    SSLContext context = selfSignedContext(Rig.scratchFolder(closer).resolve("keys.p12"));
    client = context.createSSLEngine();
    client.setUseClientMode(true);
    server = context.createSSLEngine();
    server.setUseClientMode(false);
    client.beginHandshake();
    server.beginHandshake();
    plain.limit(0);
    while (client.getHandshakeStatus() != NOT_HANDSHAKING
        || server.getHandshakeStatus() != NOT_HANDSHAKING
        || toClient.position() > 0) {
      carryRecord(client, toServer, server);
      carryRecord(server, toClient, client);
    }
  }

  private static SSLContext selfSignedContext(Path file) throws Exception {
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=localhost",
                "-storepass",
                PASSWORD,
                "-keystore",
                file.toString())
            .start();
    checkState(keytool.waitFor() == 0, "keytool could not make a key.");
    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, PASSWORD.toCharArray());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLSv1.3");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return context;
  }

  @Override
  public void round(Samples samples) throws Exception {
    for (int bytes : MESSAGE_BYTES) {
      plain.clear().limit(bytes);
      samples.time(
          Cost.TLS_MESSAGE.times(2).and(Cost.TLS_KIB, 2 * bytes / 1024.0),
          () -> {
            while (plain.hasRemaining()) {
              checkState(carryRecord(client, toServer, server) > 0, "Nothing was decrypted.");
            }
          });
    }
  }

  /** Passes one TLS record between the engines, and returns the bytes of data that it held. */
  private int carryRecord(SSLEngine from, ByteBuffer encrypted, SSLEngine to) throws SSLException {
    from.wrap(plain, encrypted);
    to.unwrap(encrypted.flip(), decrypted.clear());
    encrypted.compact();
    for (Runnable task = to.getDelegatedTask(); task != null; task = to.getDelegatedTask()) {
      task.run();
    }
    return decrypted.position();
  }
}
