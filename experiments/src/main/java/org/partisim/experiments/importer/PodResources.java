package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.partisim.model.profile.Machine;

/** Reads what Kubernetes gives a pod, as figures of a machine. */
final class PodResources {
  private static final Pattern AMOUNT =
      Pattern.compile("(\\d+(?:\\.\\d+)?(?:e\\d+)?)(m|[kKMGTP]i?)?");

  private PodResources() {}

  /**
   * Cores, memory and disk size; 0 where they aren't given.
   *
   * @param resources a container's, with its limits and requests
   * @param sizes of its volumes
   */
  static Map<Machine, Double> of(Doc resources, List<Doc> sizes, Notes notes) {
    Doc limits = resources.at("limits");
    Doc requests = resources.at("requests");
    if (sizes.size() > 1) {
      notes.assumed("A broker's volumes are one disk of their total size");
    }
    return Map.of(
        Machine.CORES, Math.ceil(amount(limits.at("cpu").or(requests.at("cpu")))),
        Machine.MEMORY, amount(limits.at("memory").or(requests.at("memory"))),
        Machine.DISK_SIZE, sizes.stream().mapToDouble(PodResources::amount).sum());
  }

  /** A Kubernetes quantity such as {@code 500m} or {@code 100Gi}; 0 if absent. */
  private static double amount(Doc doc) {
    if (!doc.isPresent()) {
      return 0;
    }
    Matcher amount = AMOUNT.matcher(doc.text());
    checkArgument(amount.matches(), "%s must be a quantity such as 2, 500m or 100Gi", doc.path());
    double number = Double.parseDouble(amount.group(1));
    String unit = amount.group(2);
    if (unit == null || unit.equals("m")) {
      return unit == null ? number : number / 1000;
    }
    return number
        * Math.pow(
            unit.endsWith("i") ? 1024 : 1000,
            1 + "KMGTP".indexOf(Character.toUpperCase(unit.charAt(0))));
  }
}
