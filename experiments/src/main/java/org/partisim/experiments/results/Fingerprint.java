package org.partisim.experiments.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.partisim.core.Time;
import org.partisim.model.spec.Scenario;

/**
 * 64 bits that tell whether content has changed. Two checksums serve, since the changes are
 * accidents and not attacks, and they are quick in a JVM that has only just started.
 */
final class Fingerprint {
  private final CRC32 high = new CRC32();
  private final CRC32C low = new CRC32C();
  private final byte[] buffer = new byte[1 << 16];

  private Fingerprint() {}

  static String of(String text) {
    Fingerprint fingerprint = new Fingerprint();
    byte[] bytes = text.getBytes(UTF_8);
    fingerprint.add(bytes, bytes.length);
    return fingerprint.hex();
  }

  static String of(Path file) throws IOException {
    Fingerprint fingerprint = new Fingerprint();
    fingerprint.add(file);
    return fingerprint.hex();
  }

  /** Of this program's own jars or class folders, which hold the hardware presets too. */
  static String ofBuild() throws IOException {
    Set<Path> modules = new LinkedHashSet<>();
    for (Class<?> member : List.of(Time.class, Scenario.class, Fingerprint.class)) {
      try {
        modules.add(Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI()));
      } catch (URISyntaxException e) {
        throw new IOException(e);
      }
    }
    Fingerprint fingerprint = new Fingerprint();
    for (Path module : modules) {
      try (Stream<Path> files = Files.walk(module)) {
        for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
          fingerprint.add(file);
        }
      }
    }
    return fingerprint.hex();
  }

  private void add(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        add(buffer, length);
      }
    }
  }

  private void add(byte[] bytes, int length) {
    high.update(bytes, 0, length);
    low.update(bytes, 0, length);
  }

  private String hex() {
    return HexFormat.of().toHexDigits(high.getValue() << 32 | low.getValue());
  }
}
