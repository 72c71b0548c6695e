package org.partisim.experiments.calibrate;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.partisim.model.profile.Figure;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;

/** Writes a calibration as the lines of profile files. */
public final class ProfileText {
  /**
   * Stating these would change their meaning: a burst rate goes with its sustained rate, and a disk
   * is sized to fit.
   */
  private static final ImmutableSet<Figure> FOLLOW_THE_PRESET =
      ImmutableSet.of(Machine.NETWORK_BURST, Machine.DISK_BURST, Machine.DISK_SIZE);

  private ProfileText() {}

  /** A profile file for the brokers, which started as this hardware. */
  public static String ofBrokers(Calibration calibration, Hardware start) {
    List<String> lines = heading(calibration);
    lines.add("version: 1");
    lines.add("preset: " + start.name());
    Hardware preset = Hardware.preset(start.name());
    for (Figure figure : Hardware.FIGURES.values()) {
      Optional<String> fitted =
          ownedBy(calibration, Unknown.BROKERS)
              .filter(estimate -> estimate.unknown().figure().equals(figure))
              .map(Calibration.Estimate::line)
              .findFirst();
      // Software costs that nobody changed stay with the preset, so that they improve with it.
      if (fitted.isPresent()
          || (figure instanceof Machine && !FOLLOW_THE_PRESET.contains(figure))
          || start.get(figure) != preset.get(figure)) {
        lines.add(fitted.orElse(line(figure, start.get(figure), "kept")));
      }
    }
    lines.add("# The costs of Kafka's work that are not listed are kept from the preset.");
    List<String> clients =
        ownedBy(calibration, Unknown.CLIENTS)
            .filter(estimate -> !estimate.isKept())
            .map(estimate -> "#   " + estimate.line())
            .toList();
    if (!clients.isEmpty()) {
      lines.add("# To reproduce the measurements, give the clients' hardware:");
      lines.addAll(clients);
    }
    return String.join("\n", lines) + "\n";
  }

  /** Lines for the bundled profiles, under the name of the preset that each belongs to. */
  public static String ofPresets(Calibration calibration) {
    List<String> lines = heading(calibration);
    for (String owner :
        calibration.estimates().stream()
            .map(estimate -> estimate.unknown().owner())
            .distinct()
            .toList()) {
      lines.add("# " + (owner.equals(Unknown.ALL) ? "Every preset" : owner) + ":");
      ownedBy(calibration, owner).map(Calibration.Estimate::line).forEach(lines::add);
    }
    return String.join("\n", lines) + "\n";
  }

  private static List<String> heading(Calibration calibration) {
    List<String> lines = new ArrayList<>(List.of("# Made by partisim calibrate."));
    calibration.summary().forEach(sentence -> lines.add("# " + sentence));
    return lines;
  }

  private static Stream<Calibration.Estimate> ownedBy(Calibration calibration, String owner) {
    return calibration.estimates().stream()
        .filter(estimate -> estimate.unknown().owner().equals(owner));
  }

  static String line(Figure figure, double value, String origin) {
    return "%-32s # %s".formatted(figure.key() + ": " + figure.quantity().format(value), origin);
  }
}
