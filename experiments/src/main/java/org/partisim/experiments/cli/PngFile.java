package org.partisim.experiments.cli;

import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Takes only a name that ends in {@code .png}, so that a slip can't draw over a scenario. */
final class PngFile implements ITypeConverter<Path> {
  @Override
  public Path convert(String name) {
    if (!name.toLowerCase(Locale.ROOT).endsWith(".png")) {
      throw new TypeConversionException("expected a name that ends in .png, found '" + name + "'");
    }
    return Path.of(name);
  }
}
