package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.partisim.model.profile.Machine;
import org.partisim.model.profile.Quantity;

/** Reads the services of a Compose file as containers. */
final class Compose {
  private static final Pattern WITH_DEFAULT = Pattern.compile("(?<!\\$)\\$\\{\\w+:?-([^{}]*)}");
  private static final Pattern BYTES = Pattern.compile("(?i)(\\d+(?:\\.\\d+)?) ?([kmgt]?)i?b?");

  private Compose() {}

  /**
   * Returns whether the document was a Compose file. Those of its first format had no key for
   * services.
   */
  static boolean read(Source source, Doc doc, Containers containers, Notes notes) {
    Doc services = doc.has("services") ? doc.at("services") : doc;
    if (doc.has("kind")
        || !services.isMap()
        || !services.hasValue(
            service ->
                service.has("environment")
                    || (doc.has("services") && service.has("image", "build")))) {
      return false;
    }
    services
        .entries()
        .forEach((name, service) -> read(service, containers.named(source, name), notes));
    return true;
  }

  private static void read(Doc service, Container container, Notes notes) {
    UnaryOperator<Doc> filled = doc -> doc.holding(filledIn(doc.joined(" "), notes));
    if (service.has("image")) {
      container.image = Image.of(filled.apply(service.at("image")).text());
    }
    container.command +=
        service.at("entrypoint").joined(" ") + " " + filled.apply(service.at("command")).text();
    container.command = container.command.strip();
    Doc environment = service.at("environment");
    environment
        .texts()
        .forEach((name, value) -> container.variables.put(name, filledIn(value, notes)));
    for (Doc item : environment.items()) {
      List<String> pair = Splitter.on('=').limit(2).trimResults().splitToList(item.text());
      // A name alone takes its value from the shell.
      container.variables.put(pair.get(0), pair.size() < 2 ? "$" : filledIn(pair.get(1), notes));
    }
    if (!container.isKafka() && !container.isZooKeeper()) {
      service.skip();
      return;
    }
    container.replicas =
        filled
            .apply(service.at("deploy", "replicas").or(service.at("scale")))
            .count(container.replicas);
    Doc limits = service.at("deploy", "resources", "limits");
    Doc cpus = filled.apply(limits.at("cpus").or(service.at("cpus")));
    Doc memory = filled.apply(limits.at("memory").or(service.at("mem_limit")));
    if (cpus.isPresent() && !cpus.text().contains("$")) {
      container.hardware.put(Machine.CORES, Math.ceil(cpus.number(0)));
    }
    if (memory.isPresent() && !memory.text().contains("$")) {
      container.hardware.put(Machine.MEMORY, bytes(memory));
    }
  }

  private static String filledIn(String text, Notes notes) {
    Matcher variable = WITH_DEFAULT.matcher(text);
    if (variable.find()) {
      notes.assumed(
          "Variables of a Compose file have their defaults; 'docker compose config' prints it with yours");
    }
    return variable.replaceAll("$1");
  }

  /** Docker's k, m and g are powers of 1024. */
  private static double bytes(Doc size) {
    Matcher parts = BYTES.matcher(size.text());
    checkArgument(parts.matches(), "%s must be a size such as 512m or 8g", size.path());
    String prefix = parts.group(2);
    return Quantity.BYTES.parse(parts.group(1) + (prefix.isEmpty() ? "B" : prefix + "iB"));
  }
}
