package org.partisim.experiments.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Function;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.model.profile.Quantity;

/** Reads the files that users name. */
public final class TextFile {
  private TextFile() {}

  /**
   * A file's text, without a byte-order mark. Bytes that aren't UTF-8 become U+FFFD.
   *
   * @throws BadInputException if it can't be read, is too large or isn't text
   */
  public static String read(Path file) {
    return read(file, Limits.FILE_BYTES);
  }

  /** The same, with another limit on its size. */
  public static String read(Path file, int mostBytes) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      // A pipe has no size, so the read is bounded too.
      bytes = Files.size(file) > mostBytes ? null : in.readNBytes(mostBytes + 1);
    } catch (NoSuchFileException e) {
      throw new BadInputException(file + ": no such file", e);
    } catch (AccessDeniedException e) {
      throw new BadInputException(file + ": no permission to read it", e);
    } catch (IOException e) {
      throw new BadInputException(file + ": can't be read: " + e.getMessage(), e);
    }
    if (bytes == null || bytes.length > mostBytes) {
      throw new BadInputException(
          file + ": larger than the limit of " + Quantity.BYTES.format(mostBytes));
    }
    String text = new String(bytes, UTF_8);
    if (text.indexOf('\0') >= 0) {
      throw new BadInputException(file + ": not text in UTF-8; save it with that encoding");
    }
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** Reads the file that a field names; a problem with that file is blamed on the field too. */
  static <T> T namedBy(Field field, Function<Path, T> reader) {
    try {
      return reader.apply(field.node().origin().folder().resolve(field.text("a file's name")));
    } catch (BadInputException | InvalidPathException e) {
      throw field.invalid(String.valueOf(e.getMessage()));
    }
  }

  /** A file that ships with the program, relative to this package. */
  static String resource(String name) {
    try {
      return Resources.toString(Resources.getResource(TextFile.class, name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
