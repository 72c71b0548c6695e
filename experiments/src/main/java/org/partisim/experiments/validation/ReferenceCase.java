package org.partisim.experiments.validation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.partisim.experiments.results.Csv;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Study;

/**
 * One figure from a real cluster, or one answer known from how Kafka works, with the scenario that
 * should give it.
 *
 * @param scenario the name of a scenario file beside {@code cases.csv}
 * @param sets changes to it, each {@code PATH=VALUE}
 * @param metric a column of {@code summary.csv}
 * @param measured the median of the real trials; NaN for a known answer
 * @param low the lowest trial, or the least that a known answer may be; {@code high} likewise
 */
public record ReferenceCase(
    String group,
    String scenario,
    List<String> sets,
    String metric,
    double measured,
    double low,
    double high,
    String source,
    Role role) {

  /**
   * What a case may be used for. Within each group, the measured set-ups are ordered by the SHA-256
   * of {@code scenario;set}, and the first third are kept out of fits, in every group that has
   * them. The file records the outcome, so that adding a case moves no other across.
   */
  public enum Role {
    /** Costs may be fitted to it. */
    FITTING,
    /** Its set-up is kept out of numerical fits, but was in view when costs were set by hand. */
    HELD_OUT,
    /** It is kept out of new fits, but a bundled cost still comes from a fit that included it. */
    AWAITS_REFIT,
    /** It follows from Kafka's rules, and has bounds instead of a measurement. */
    KNOWN;

    String key() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** A prediction misses when it is more than this many times outside the real trials. */
  private static final double MISS_FACTOR = 2;

  /** The bundled cases, in file order. */
  public static List<ReferenceCase> all() {
    try (CSVParser rows = Csv.read(resource("cases.csv"))) {
      return rows.stream().map(ReferenceCase::of).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The bundled cases of some groups, or of all if none is named.
   *
   * @throws BadInputException listing the groups, if one is unknown
   */
  public static List<ReferenceCase> inGroups(List<String> groups) {
    List<ReferenceCase> all = all();
    List<String> known = all.stream().map(ReferenceCase::group).distinct().toList();
    for (String group : groups) {
      if (!known.contains(group)) {
        throw new BadInputException(
            "No group of cases is named '"
                + group
                + "'; the groups are "
                + String.join(", ", known)
                + ".");
      }
    }
    return all.stream().filter(each -> groups.isEmpty() || groups.contains(each.group)).toList();
  }

  private static ReferenceCase of(CSVRecord row) {
    return new ReferenceCase(
        row.get("group"),
        row.get("scenario"),
        Splitter.on(';').omitEmptyStrings().splitToList(row.get("set")),
        row.get("metric"),
        Csv.parse(row.get("measured")),
        row.get("low").isEmpty() ? Double.NEGATIVE_INFINITY : Csv.parse(row.get("low")),
        row.get("high").isEmpty() ? Double.POSITIVE_INFINITY : Csv.parse(row.get("high")),
        row.get("source"),
        Role.valueOf(row.get("role").toUpperCase(Locale.ROOT).replace('-', '_')));
  }

  static String resource(String name) {
    try {
      return Resources.toString(Resources.getResource(ReferenceCase.class, name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The scenario with this case's changes: one point, with its replications. */
  public Study study() {
    return Study.parse(scenario, resource("scenarios/" + scenario + ".yaml"), sets);
  }

  /** Cases with the same set-up are figures of one run. */
  String setUp() {
    return scenario + ";" + String.join(";", sets);
  }

  public boolean mayBeFitted() {
    return role == Role.FITTING;
  }

  public boolean isMeasured() {
    return !Double.isNaN(measured);
  }

  /**
   * The larger of predicted and measured over the smaller, less 1; infinite without a prediction.
   */
  public double error(double predicted) {
    if (predicted == measured) {
      return 0;
    }
    double smaller = Math.min(predicted, measured);
    return smaller > 0 ? Math.max(predicted, measured) / smaller - 1 : Double.POSITIVE_INFINITY;
  }

  /** Whether a prediction is near the real trials, or within a known answer's bounds. */
  public boolean holds(double predicted) {
    double slack = isMeasured() ? MISS_FACTOR : 1;
    return low / slack <= predicted && predicted <= high * slack;
  }
}
