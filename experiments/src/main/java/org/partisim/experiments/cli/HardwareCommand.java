package org.partisim.experiments.cli;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Nearest;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.TextTable;
import org.partisim.model.profile.Citation;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.profile.Preset;
import org.partisim.model.profile.Volume;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "hardware",
    description = "List the bundled machines, or one machine's figures with their sources.")
final class HardwareCommand implements Runnable {
  @Spec private @Nullable CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "NAME",
      description = "A machine, a family such as m7g, or a provider: aws, msk, gcp or azure.")
  private @Nullable String name;

  @Override
  public void run() {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    Optional<Preset> one = Optional.ofNullable(name).flatMap(Preset::find);
    if (one.isPresent()) {
      describe(one.get(), out);
      return;
    }
    List<Preset> chosen = Preset.all().stream().filter(this::isChosen).toList();
    if (chosen.isEmpty()) {
      throw new BadInputException(
          "there is no machine, family or provider "
              + Field.quote(requireNonNull(name))
              + "; "
              + Nearest.hint(name, Preset.names()));
    }
    machines(chosen).lines().forEach(out::println);
    out.println();
    out.println(
        "Rates are sustained ones. 'partisim hardware MACHINE' gives each figure's source.");
  }

  private boolean isChosen(Preset preset) {
    return name == null
        || name.equalsIgnoreCase(preset.family())
        || name.equalsIgnoreCase(preset.provider().name());
  }

  private static void describe(Preset preset, PrintWriter out) {
    machines(List.of(preset)).lines().forEach(out::println);
    out.println();
    TextTable figures = new TextTable(List.of("Of", "Figure", "Listed as", "Source"));
    List<Preset.Entry> entries = preset.entries();
    entries.forEach(
        entry -> figures.add(List.of(entry.of(), entry.key(), entry.value(), entry.source())));
    figures.lines().forEach(out::println);
    out.println();
    Set<String> used = entries.stream().map(Preset.Entry::source).collect(Collectors.toSet());
    sources(Citation.all().stream().filter(source -> used.contains(source.name())).toList())
        .lines()
        .forEach(out::println);
  }

  static TextTable machines(List<Preset> presets) {
    TextTable table =
        new TextTable(
            List.of(
                "Machine",
                "Provider",
                ">Cores",
                ">GiB",
                ">Network MB/s",
                ">Disk MB/s",
                "Disk",
                ">$ a month"));
    for (Preset preset : presets) {
      Hardware machine = Hardware.preset(preset.name());
      table.add(
          List.of(
              preset.name(),
              preset.provider().name().toLowerCase(Locale.ROOT),
              Numbers.whole(machine.get(Machine.CORES)),
              Numbers.whole(machine.get(Machine.MEMORY) / 0x1p30),
              Numbers.whole(machine.get(Machine.NETWORK) / 1e6),
              Numbers.whole(machine.get(Machine.DISK_WRITE) / 1e6),
              preset
                  .volume()
                  .map(Volume::name)
                  .orElse(Numbers.rounded(machine.get(Machine.DISK_SIZE) / 1e12) + " TB local"),
              Numbers.whole(machine.get(Machine.PRICE))));
    }
    return table;
  }

  static TextTable sources(List<Citation> sources) {
    TextTable table = new TextTable(List.of("Source", "Date", "What it is"));
    sources.forEach(
        source -> table.add(List.of(source.name(), source.date(), source.description())));
    return table;
  }
}
