package org.partisim.experiments.calibrate;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.profile.Figure;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;

/**
 * A figure to be fitted, and the machines on which it varies.
 *
 * @param owner {@link #BROKERS}, {@link #CLIENTS}, {@link #ALL} or a preset's name
 * @param start its value before the fit. A machine with another value has had it set on purpose,
 *     and keeps it.
 */
public record Unknown(String owner, Figure figure, double start) {
  static final String BROKERS = "brokers";
  static final String CLIENTS = "clients";
  static final String ALL = "all";

  /** The figures that load tests can usually tell apart. */
  private static final ImmutableList<String> USUAL =
      ImmutableList.of(
          "cpu-speed", "network", "disk-write", "round-trip", "fsync", "clients:cpu-speed");

  /**
   * Figures for a user's own machines, each {@code KEY} or {@code clients:KEY}; the usual ones if
   * none is named.
   */
  public static List<Unknown> ofCluster(List<String> names, Scenario scenario) {
    Optional<Hardware> client =
        Stream.concat(
                scenario.producers().stream().map(ProducerSpec::hardware),
                scenario.groups().stream().map(GroupSpec::hardware))
            .filter(unused -> !scenario.cluster().sharedHost())
            .findFirst();
    Function<String, Optional<Hardware>> machines =
        owner ->
            owner.equals(BROKERS)
                ? Optional.of(scenario.cluster().hardware())
                : client.filter(unused -> owner.equals(CLIENTS));
    if (names.isEmpty()) {
      return USUAL.stream()
          .flatMap(name -> parse(name, BROKERS, machines).stream())
          .filter(unknown -> unknown.start > 0)
          .toList();
    }
    return parseAll(
        names,
        BROKERS,
        machines,
        "only 'clients:' may come before a figure, and only if clients have machines of their own");
  }

  /**
   * Figures of the bundled profiles, each {@code KEY} for one that most presets share or {@code
   * PRESET:KEY}.
   */
  public static List<Unknown> ofPresets(List<String> names) {
    List<Unknown> unknowns =
        parseAll(
            names,
            ALL,
            owner ->
                Optional.of(owner.equals(ALL) ? ClusterSpec.DEFAULT_HARDWARE : owner)
                    .filter(Hardware.presetNames()::contains)
                    .map(Hardware::preset),
            "the presets are " + String.join(", ", Hardware.presetNames()));
    for (Unknown unknown : unknowns) {
      if (unknown.owner.equals(ALL)
          && 2
                  * Hardware.presetNames().stream()
                      .filter(name -> Hardware.preset(name).get(unknown.figure) != unknown.start)
                      .count()
              > Hardware.presetNames().size()) {
        throw new BadInputException(
            "--figure "
                + unknown
                + " differs between presets; name one, as in lab-2-core:"
                + unknown);
      }
    }
    return unknowns;
  }

  private static List<Unknown> parseAll(
      List<String> names,
      String usualOwner,
      Function<String, Optional<Hardware>> machines,
      String owners) {
    return names.stream()
        .map(
            name -> {
              Unknown unknown =
                  parse(name, usualOwner, machines)
                      .orElseThrow(() -> new BadInputException("--figure " + name + ": " + owners));
              if (unknown.start <= 0) {
                throw new BadInputException(
                    "--figure "
                        + name
                        + " starts at 0, and a fit can only scale it; give it a rough value first");
              }
              return unknown;
            })
        .distinct()
        .toList();
  }

  private static Optional<Unknown> parse(
      String name, String usualOwner, Function<String, Optional<Hardware>> machines) {
    int colon = name.indexOf(':');
    String owner = colon < 0 ? usualOwner : name.substring(0, colon);
    Figure figure = Hardware.FIGURES.get(name.substring(colon + 1));
    if (figure == null) {
      throw new BadInputException(
          "--figure "
              + name
              + ": no such figure; there are "
              + String.join(", ", Hardware.FIGURES.keySet()));
    }
    return machines.apply(owner).map(machine -> new Unknown(owner, figure, machine.get(figure)));
  }

  /** 1 if a larger value makes things slower, else -1. */
  int slower() {
    return figure instanceof Machine && figure.quantity() != Quantity.TIME ? -1 : 1;
  }

  /** The start times e to this power, to the three digits that a profile file keeps. */
  double value(double logFactor) {
    return logFactor == 0 ? start : Numbers.significant(start * Math.exp(logFactor), 3);
  }

  /** The scenario with this figure at another value. */
  Scenario applyTo(Scenario s, double value) {
    ClusterSpec c = s.cluster();
    return s.withCluster(
            c.withHardware(change(c.hardware(), BROKERS, value))
                .withControllerHardware(change(c.controllerHardware(), ALL, value)))
        .withProducers(
            s.producers().stream()
                .map(p -> p.withHardware(change(p.hardware(), CLIENTS, value)))
                .toList())
        .withGroups(
            s.groups().stream()
                .map(g -> g.withHardware(change(g.hardware(), CLIENTS, value)))
                .toList());
  }

  private Hardware change(Hardware machine, String role, double value) {
    boolean mine = owner.equals(ALL) || owner.equals(role) || owner.equals(machine.name());
    return mine && machine.get(figure) == start ? machine.with(figure, value) : machine;
  }

  /** As {@code --figure} takes it. */
  @Override
  public String toString() {
    return owner.equals(BROKERS) || owner.equals(ALL) ? figure.key() : owner + ":" + figure.key();
  }
}
